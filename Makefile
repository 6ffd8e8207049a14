PYTHON ?= python3
BIN := .venv/bin
INSTALL := install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile
OLDEST_NUMBA := numba==0.61.*
PLAIN_TESTS := tests/test_compiled.py tests/test_processes.py tests/fusion/test_fusion.py tests/text

.PHONY: demo test test-wheel test-plain lint

demo: .venv/installed
	$(BIN)/keyrank extract examples/heat-pumps.txt

test: .venv/installed-for-tests
	$(PYTEST)

# All the tests, on a newly built wheel.
test-wheel: .venv/installed-for-tests
	rm -rf build/wheel
	$(BIN)/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir build/wheel .
	$(BIN)/pip $(INSTALL) --no-deps --target build/wheel/installed build/wheel/*.whl
	PYTHONPATH="$(CURDIR)/build/wheel/installed" $(PYTEST)

# Some of the tests, on the oldest supported Numba, which gets plain njit.
test-plain: build/plain/installed
	build/plain/bin/pytest $(PLAIN_TESTS)

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.12 ci

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip $(INSTALL) --no-compile --editable .
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/pip $(INSTALL) --editable '.[test]'
	touch $@

build/plain/installed: pyproject.toml
	$(PYTHON) -m venv build/plain
	build/plain/bin/pip $(INSTALL) --no-compile --editable . '$(OLDEST_NUMBA)' hypothesis pytest
	touch $@
