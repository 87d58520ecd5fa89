# Each target installs what it needs into .venv. To choose the Python: make demo PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin
# ARGS goes to the command: make demo ARGS="--language fr"
ARGS ?=
# Between them, these use every library.
LOWEST := tests/recorded tests/locales tests/text tests/features/forecast tests/features/zones tests/features/sheet_files/test_sheet_files.py \
	tests/hosting/test_cli.py tests/hosting/test_config.py tests/hosting/test_migrations.py

.PHONY: demo playground run test test-slow test-lowest simulate record lint bench soak docs

demo: .venv/has-demo
	@$(BIN)/roundkeeper demo $(ARGS)

playground: .venv/has-playground
	@$(BIN)/roundkeeper playground $(ARGS)

# With PostgreSQL's driver, so that a change of database.url needs no other step.
run: .venv/has-postgres
	@test -e config.toml || test -n "$$ROUNDKEEPER_DISCORD__TOKEN" || $(BIN)/roundkeeper setup
	@exec $(BIN)/roundkeeper run

# Compiled first, for the many processes that it starts: some machines tell Python to keep no bytecode.
# pytest may keep its own too, or each worker would rewrite every assertion at every run.
# With ARGS it runs whatever they name, slow or not.
test: .venv/has-dev
	@$(BIN)/python -m compileall -q bot rules tests/loopback
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist loadfile $(or $(ARGS),-m "not slow")

test-slow:
	@$(MAKE) --no-print-directory test ARGS="-m slow $(ARGS)"

# With the oldest version of each library that pyproject.toml allows, in an environment of its own.
test-lowest:
	$(PYTHON) -m venv --clear .venv/lowest
	sed -nE '/^(dependencies|postgres) =/,/\]$$/s/^[^"]*"([a-z.-]+)[^>"]*>=([0-9.]+).*/\1==\2/p' pyproject.toml >.venv/lowest/pins.txt
	.venv/lowest/bin/pip install --quiet --disable-pip-version-check --constraint .venv/lowest/pins.txt \
		--editable ".[demo,postgres]" beautifulsoup4 hypothesis markdown-it-py odfpy openpyxl pytest pytest-asyncio pytest-xdist
	.venv/lowest/bin/pytest -n 3 --dist loadfile $(or $(ARGS),$(LOWEST))

# Plays 500 campaigns at random. For others, or to repeat a failure: make simulate ARGS=--help
simulate: .venv/has-dev
	$(BIN)/python -m tests.simulation $(ARGS)

# Rewrites the transcripts in tests/recorded/. Read their diff before you commit it.
record: .venv/has-dev
	RECORD_FIGHTS=1 $(BIN)/pytest tests/recorded

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m bench $(ARGS)

soak: .venv/has-dev
	$(BIN)/python -m bench.soak $(ARGS)

docs: .venv/has-demo
	$(BIN)/python -m bot.reference

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Roundkeeper needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Roundkeeper [$*] into .venv…"
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[$*]"
	@touch $@
