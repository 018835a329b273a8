# Each target makes what it needs in .venv, so a machine needs only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint bench

demo: $(VENV)/has-ledger
	@$(BIN)/ledger demo

test: $(VENV)/has-test
	$(BIN)/pytest -q -n auto

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-test $(VENV)/has-bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

$(VENV)/has-ledger: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	@touch $@

$(VENV)/has-%: $(VENV)/has-ledger
	$(BIN)/python -m pip install -q --disable-pip-version-check -e ".[$*]"
	@touch $@
