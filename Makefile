PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt --editable
# Modules are compiled on first use and not at install, so they must be cached.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint axe score benchmark speed

demo: .venv/.installed-ocr
	$(BIN)/remy demo $(if $(PORT),--port $(PORT))

test: .venv/.installed-test
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: .venv/.installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

axe: | $(BIN)/python  # for the tests of accessibility
	npm install --silent --prefix .venv --no-save --no-package-lock axe-core@4.14.1

score: .venv/.installed-test
	$(BIN)/python -m tests.books.score $(BOOK)

benchmark: .venv/.installed-test
	$(BIN)/python -m tests.books.benchmark

speed: .venv/.installed-test
	$(BIN)/python -m tests.benchmarks.speed

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Remy into .venv"
	$(INSTALL) '.[$*]'
	@touch $@
