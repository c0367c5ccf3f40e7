PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

ifneq ($(wildcard ../shared/data),)
export FRESH_DATA ?= $(abspath ../shared/data)
endif

.PHONY: run test install

run: install
	$(BIN)/fresh app

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	OMP_WAIT_POLICY=passive $(BIN)/pytest --numprocesses 2 --dist worksteal

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml .python-version
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable ".[test]"
	touch $@
