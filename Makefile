PYTHON ?= python3
PORT ?= 8000
# Processes that run tests. One more than there are cores uses the time that browsers spend waiting.
WORKERS ?= 3
BIN := .venv/bin
READY := .venv/installed
COMPATIBILITY := tests/compatibility

# Tests start the server many times, and without its bytecode each start compiles it all again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run table test bench check compatibility messages

run: $(READY)
	$(BIN)/python -m fatigue_site serve --port $(PORT)

table: $(READY)
	$(BIN)/python -m fatigue_site serve --port $(PORT) --lan

test: $(READY)
	$(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal $(ARGS)

bench: $(READY)
	$(BIN)/python -m tests.benchmarks $(ARGS)

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python manage.py makemigrations --check --dry-run

# Checks the scripts, the CSS and the templates against the oldest browsers. Needs Node.js 18 or later.
compatibility: $(READY) $(COMPATIBILITY)/node_modules/.package-lock.json
	node --test $(COMPATIBILITY)/check.test.js
	node $(COMPATIBILITY)/check.js static templates .venv/lib/*/site-packages/django_htmx/static/django_htmx/htmx-2.min.js

$(COMPATIBILITY)/node_modules/.package-lock.json: $(COMPATIBILITY)/package-lock.json
	cd $(COMPATIBILITY) && npm ci --ignore-scripts --no-audit --no-fund

# Gathers the texts to translate, and compiles the translations.
messages: $(READY)
	PYTHONPATH=. $(BIN)/pybabel --quiet extract --mapping-file pyproject.toml --no-location --add-comments Translators \
		-k gettext_lazy -k ngettext_lazy:1,2 -k pgettext_lazy:1c,2 \
		--output-file .venv/django.pot characters fatigue_site rules templates
	$(BIN)/pybabel --quiet update --input-file .venv/django.pot --output-dir characters/locale --domain django \
		--no-wrap --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date
	$(BIN)/pybabel --quiet compile --directory characters/locale --domain django

$(READY): requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one with PYTHON=.")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@
