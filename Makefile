# Every target does its own set-up, and needs only Python and make.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --frozen

.PHONY: run test lint bench-solver bench-server

run: $(UV)
	@$(RUN) --no-dev coucou serve $(ARGS)

test: $(UV)
	@$(PYTHON) scripts/set_up.py chromium postgresql nginx openssl git node_modules
	$(RUN) pytest --numprocesses auto $(ARGS)

lint: $(UV)
	@$(PYTHON) scripts/set_up.py node_modules
	$(UV) lock --check
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	npm run --silent check

bench-solver: $(UV)
	@$(RUN) --group bench python -m benchmarks.solver $(ARGS)

bench-server: $(UV)
	@$(PYTHON) scripts/set_up.py postgresql npm
	@$(RUN) python -m benchmarks.server $(ARGS)

$(UV):
	@$(PYTHON) scripts/set_up.py uv
