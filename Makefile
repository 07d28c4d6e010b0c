PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml

.PHONY: run dev setup test test-all test-installs chromium quick wording lint bench screenshots fixtures lock

run: .venv/.run $(if $(DATABASE_URL),.venv/.postgres)
	$(BIN)/journeyman serve $(ARGS)

setup: .venv/.dev

test: chromium
	$(BIN)/pytest -m "not slow" $(ARGS)

test-all: chromium
	$(BIN)/pytest $(ARGS)

test-installs: setup
	$(BIN)/pytest tests/installs $(ARGS)

chromium: setup
	@$(BIN)/python -m tests.browser.chromium

dev: export DJANGO_SETTINGS_MODULE = campaign.config.dev_settings
dev: setup
	@$(BIN)/journeyman demo --remove > /dev/null
	@$(BIN)/journeyman demo
	$(BIN)/journeyman serve --reload $(ARGS)

quick: setup
	$(BIN)/pytest -m "not (slow or hypothesis or http or server or browser)" --ignore tests/browser --no-migrations $(ARGS)

wording: setup
	$(BIN)/pytest --record-wording $(or $(ARGS),-m "not (slow or server or browser)")

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --lint templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

bench: chromium
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: setup
	$(BIN)/python -m docs.screenshots

fixtures: setup
	$(BIN)/python -m tests.make_fixtures

lock: setup
	$(LOCK) -o requirements.txt
	$(LOCK) --all-extras -c requirements.txt -o requirements-dev.txt

.venv/.run: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Journeyman needs Python 3.11 or later. Name one with PYTHON=.")'
	$(PYTHON) -m venv .venv
	$(INSTALL) -r requirements.txt
	$(INSTALL) --no-deps --editable .
	@touch $@

.venv/.postgres: .venv/.run requirements-dev.txt
	$(INSTALL) --constraint requirements-dev.txt "psycopg[binary]"
	@touch $@

.venv/.dev: .venv/.run requirements-dev.txt
	$(INSTALL) -r requirements-dev.txt
	@touch $@
