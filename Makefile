PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

ifneq ($(wildcard ../shared/data),)
export FRESH_DATA ?= $(abspath ../shared/data)
endif

.PHONY: run test lint pytest install

run: install
	$(BIN)/fresh app

# Side by side, because mypy and the first tests, which compile the networks, each use one core.
test: install
	$(MAKE) -j2 lint pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

pytest: install
	OMP_WAIT_POLICY=passive $(BIN)/pytest --numprocesses 2 --dist worksteal

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml .python-version
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable ".[test]"
	touch $@
