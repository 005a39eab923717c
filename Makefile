ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := Scripts
else
PYTHON ?= python3
BIN := bin
endif
RUN := .venv/$(BIN)
DEV := .venv-dev/$(BIN)

.PHONY: run test test-slow test-release test-windows test-engines lint format schema recording bench

run: .venv/installed
	@$(RUN)/numerica host $(ARGS)

test: .venv-dev/installed
	$(DEV)/python -m pytest -n auto --maxprocesses 4 --dist worksteal -rs -m "not slow" $(ARGS)

test-slow: .venv-dev/installed
	$(DEV)/python -m pytest -n auto --maxprocesses 4 --dist worksteal -rs -m slow $(ARGS)

test-release: .venv-dev/installed
	bash .ci/release $(ARGS)

test-windows: .venv-dev/installed
	bash .ci/windows $(ARGS)

test-engines: .venv-dev/installed
	bash .ci/engines $(ARGS)

lint: .venv-dev/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

format: .venv-dev/installed
	$(DEV)/ruff check --fix-only .
	$(DEV)/ruff format .

schema: .venv-dev/installed
	$(DEV)/python -m numerica_protocol.wire.schema > docs/protocol.schema.json
	$(DEV)/python -m numerica_server.net.openapi > docs/openapi.json
	$(DEV)/python -m numerica_protocol.settings_docs > docs/settings.md

recording: .venv-dev/installed
	$(DEV)/python -m scripts.record_round docs/images/round.svg

bench: .venv-dev/installed benchmarks/colyseus/node_modules
	@$(DEV)/python -m benchmarks.speed $(ARGS)
	@$(DEV)/python -m benchmarks.stalls $(ARGS)

benchmarks/colyseus/node_modules: benchmarks/colyseus/package.json
	cd benchmarks/colyseus && npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

# Players get an environment of their own, so that the first `make run` does not wait for the test tools.
.venv/installed: EXTRAS :=
.venv-dev/installed: EXTRAS := [dev]
%/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Numerica needs Python 3.11 or newer: make PYTHON=python3.11")'
	@echo "Installing into $* ..."
	@$(PYTHON) -m venv $*
	@$*/$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(EXTRAS)"
	@touch $@
