PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/installed

.PHONY: run table test bench check messages

run: $(READY)
	$(BIN)/python -m fatigue_site serve --port $(PORT)

table: $(READY)
	$(BIN)/python -m fatigue_site serve --port $(PORT) --lan

test: $(READY)
	$(BIN)/pytest $(ARGS)

bench: $(READY)
	$(BIN)/python -m tests.benchmarks $(ARGS)

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djade --target-version 5.2 --check $$(find templates -name '*.html')
	$(BIN)/lint-imports --no-cache
	$(BIN)/python manage.py makemigrations --check --dry-run

# Gathers the texts to translate, which needs gettext, and compiles the translations.
messages: $(READY)
	$(BIN)/python manage.py makemessages --all --no-location --no-obsolete --no-wrap --ignore tests
	$(BIN)/pybabel --quiet compile --domain django --directory characters/locale

$(READY): requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one with PYTHON=.")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@
