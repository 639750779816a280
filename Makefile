PYTHON ?= python3
EDITION ?= en
BIN := .venv/bin

# Naming a Python other than that of .venv makes .venv afresh.
ifneq ($(origin PYTHON),file)
ifneq ($(shell $(PYTHON) -V),$(shell $(BIN)/python -V 2>/dev/null))
AFRESH := yes
.PHONY: .venv/ready
endif
endif

.PHONY: book pdf test lint lab bench clean

book: .venv/ready
	$(BIN)/jupyter-book build . -W

pdf: .venv/ready-to-print book
	$(BIN)/python chapters/_ext/pdf.py --edition $(EDITION)

test: .venv/ready-to-test lint book
	$(BIN)/python -m pytest -n auto --maxprocesses 4

lint: .venv/ready-to-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@if command -v npx >/dev/null; then set -x; npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings; \
	else echo "npm was not found, so the JavaScript was not linted."; fi

lab: .venv/ready
	$(BIN)/python chapters/_ext/lab.py --edition $(EDITION) $(ARGS)

bench: .venv/ready-to-test book
	$(BIN)/python benchmarks/package_speed.py
	$(BIN)/python benchmarks/book_speed.py

clean:
	rm -rf _build

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Impurity needs Python 3.11 or newer, but $(PYTHON) is %d.%d. Name a newer one, as in: make book PYTHON=python3.12" % sys.version_info[:2])'
	$(if $(AFRESH),,test -x $(BIN)/pip || )$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install -q -r requirements.txt
	touch $@

.venv/ready-to-print: .venv/ready
	$(BIN)/python -m pip install -q -e '.[pdf]'
	touch $@

.venv/ready-to-test: .venv/ready-to-print
	$(BIN)/python -m pip install -q -e '.[test]'
	touch $@
