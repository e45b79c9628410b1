PYTHON ?= python3
BIN := .venv/bin
# With bytecode even where it is switched off, as each of the tests' servers imports the site anew.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses 2 --dist worksteal
ONLY :=

.PHONY: run share online test test-all lint translations

run: .venv/installed
	@$(BIN)/rps serve

share: .venv/installed
	@$(BIN)/rps serve --share

online: .venv/installed
	@$(BIN)/rps serve --online

test: .venv/installed-dev
	$(PYTEST) -m "not slow"

# `make test-all ONLY=slow` runs just what `make test` leaves out.
test-all: .venv/installed-dev
	$(PYTEST) -m "$(ONLY)"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

translations: .venv/installed
	$(BIN)/python -m app.translating update

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	@touch $@
