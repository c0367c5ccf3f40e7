"""The rules of the design that import-linter cannot hold."""

import ast
import subprocess
import sys

import pytest

from fresh.paths import app_root
from fresh.subjects import SUBJECTS

HEAVY = {"torch", "timm", "onnxruntime", "shap", "lime", "sklearn"}


def imported_by(folder):
    for file in (app_root() / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield file, node.module


def loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], cwd=app_root(), text=True).split())


def test_costs_needs_numpy_alone():
    packages = {name.partition(".")[0] for _, name in imported_by("fresh/costs")}
    assert packages - sys.stdlib_module_names == {"numpy", "fresh"}


@pytest.mark.parametrize("page", ["home", "results", "costs", "models", "store"])
def test_pages_on_stored_predictions_load_no_model(page):
    lines = ast.parse((app_root() / "pages" / f"{page}.py").read_bytes()).body
    imports = "\n".join(ast.unparse(line) for line in lines if isinstance(line, ast.Import | ast.ImportFrom))
    assert not HEAVY & loaded_by(f"import streamlit_app\n{imports}")


def test_fresh_cost_loads_no_model():
    assert not (HEAVY | {"streamlit"}) & loaded_by(
        "from fresh.cli.main import main\nassert main(['cost']) == 0"
    )


def test_no_page_names_a_model():
    assert not [
        file for file in (app_root() / "pages").glob("*.py") if "resnet" in file.read_text("utf-8").lower()
    ]


def test_only_the_subjects_compare_a_name_with_a_food():
    files = [file for folder in ("fresh", "pages") for file in (app_root() / folder).rglob("*.py")]
    comparisons = [
        f"{file.name}:{node.lineno}"
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Compare)
        and any(isinstance(part, ast.Constant) and part.value in SUBJECTS for part in ast.walk(node))
    ]
    assert comparisons == []
