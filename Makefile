# Each target makes what it needs in .venv, so a machine needs only Python 3.11 or later. `lint` needs npm too.
PYTHON ?= python3
VENV ?= .venv
SCRIPTS = $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN = $(VENV)/$(SCRIPTS)
LOWEST = $(VENV)-lowest
PAGES = .ci/pages
SCALE ?= 20
PYTEST = pytest -q -n auto --dist worksteal
# These try our rules and words, and would come out the same with any version of a library.
OURS_ALONE = combat dice docs engine fuzz history house language laws library model players referee rulesets session \
    views test_shared_scripts.py base/test_long_text.py \
    $(patsubst %,bestiary/test_%.py,actions depth riders shared_monsters) \
    $(patsubst %,lab/test_%.py,default_tactics simulate statistics tactics) \
    $(patsubst %,recap/test_%.py,content replays sentences truth) \
    $(patsubst %,web/test_%.py,totals wording)

# Many tests start the program anew, and without cached bytecode each would compile all of it.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-long test-lowest lint bench

demo: $(VENV)/has-ledger
	@$(BIN)/ledger demo

test: $(VENV)/has-test
	$(BIN)/$(PYTEST)

# The same tests with all their repeats, such as under every ruleset, and SCALE times as many random fights and inputs.
test-long: $(VENV)/has-test
	LEDGER_SCALE=$(SCALE) $(BIN)/$(PYTEST)

test-lowest: $(LOWEST)/has-test
	$(LOWEST)/$(SCRIPTS)/$(PYTEST) -m "not browser" --ignore=replays $(addprefix --ignore=tests/,$(OURS_ALONE))

lint: $(VENV)/has-test $(VENV)/has-lint $(PAGES)/node_modules/has-checks
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --prefix $(PAGES) --silent check

bench: $(VENV)/has-test $(VENV)/has-bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

$(VENV)/has-ledger: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	@touch $@

$(VENV)/has-%: $(VENV)/has-ledger
	$(BIN)/python -m pip install -q --disable-pip-version-check -e ".[$*]"
	@touch $@

$(LOWEST)/has-test: pyproject.toml .ci/lowest.py
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) .ci/lowest.py > $(LOWEST)/constraints.txt
	$(LOWEST)/$(SCRIPTS)/python -m pip install -q --disable-pip-version-check -c $(LOWEST)/constraints.txt -e ".[test]"
	@touch $@

$(PAGES)/node_modules/has-checks: $(PAGES)/package.json
	npm install --prefix $(PAGES) --silent --no-package-lock --no-audit --no-fund
	@touch $@
