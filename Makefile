# Each target first creates .venv and installs what it needs.
PYTHON ?= python3
BIN := .venv/bin
# Four at once suits two cores too, since many tests wait on a clock. ARGS=-n0 runs one at a time.
PARALLEL := --numprocesses=4 --dist=worksteal

.PHONY: demo run test lint bench screenshots languages stale oldest

demo: .venv/has-demo
	@$(MAKE) --silent .venv/has-sandbox || echo "The sandbox did not install."
	@$(BIN)/basecase demo $(ARGS)

run: .venv/has-bot
	@$(BIN)/basecase $(ARGS)

test: .venv/has-dev
	$(BIN)/python -m pytest $(PARALLEL) $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/has-bench
	@$(MAKE) --no-print-directory .venv/has-peers || echo "The peers did not install, so they are left out."
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/has-dev
	$(BIN)/python -m scripts.screenshots $(ARGS)

languages: .venv/has-dev
	$(BIN)/python -m scripts.languages $(ARGS)

stale: .venv/has-bot
	@$(BIN)/python -m scripts.languages --stale

# The tests again, in a folder of their own, with the lowest version of each dependency.
oldest:
	$(PYTHON) -m venv --clear .venv/oldest
	$(PYTHON) -m scripts.oldest > .venv/oldest/versions.txt
	PIP_CONSTRAINT=.venv/oldest/versions.txt .venv/oldest/bin/pip install --quiet --editable ".[dev]"
	.venv/oldest/bin/python -m pytest $(PARALLEL) $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "Basecase needs Python 3.11 or later. Name one like this: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable

.venv/has-bot: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[$*]"
	@touch $@
