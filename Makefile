# ARGS goes to the command: `make run ARGS="--port 8001"`, `make test ARGS="-k exports"`.
ARGS ?=
PYTHON ?= python3 python3.13 python3.12 python3.11
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
TORCH := $(shell grep '^torch==' requirements.txt)
# uv is much faster, but only pip reads pip's settings, such as a school's mirror.
add = $(BIN)/uv pip install --python $(BIN)/python -e '$(1)' || $(PIP) -e '$(1)'

.PHONY: install run test browser-test fault-test server-test lint

install: .venv/has-tools

run: .venv/has-app
	$(BIN)/quizgen serve $(ARGS)

test: install
	$(BIN)/pytest $(ARGS)

browser-test: install
	$(BIN)/pytest -m browser $(ARGS)

fault-test: install
	$(BIN)/pytest -m fault $(ARGS)

# The web and job tests again, on a PostgreSQL and a Redis of their own.
server-test: install
	$(BIN)/python -m tests.servers tests/courses tests/worker/tasks \
	    -m "not models" --ignore tests/courses/test_release.py $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

$(BIN)/uv:
	@for python in $(PYTHON); do \
	    if $$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
	        echo "Making .venv with $$python."; exec $$python -m venv .venv; \
	    fi; \
	done; \
	echo "quizgen needs Python 3.11 or later: install it, or name it with PYTHON=." >&2; exit 1
	$(PIP) uv

# On Linux, PyPI's torch brings gigabytes of CUDA libraries, which only an NVIDIA GPU can use.
.venv/has-app: pyproject.toml requirements.txt | $(BIN)/uv
	@echo "Installing $(TORCH)."
	@if [ "$$(uname)" = Linux ] && ! nvidia-smi >/dev/null 2>&1; then \
	    $(PIP) --no-deps --no-compile --timeout 10 --retries 1 --index-url $(TORCH_INDEX) $(TORCH) \
	        2>/dev/null && exit; \
	    echo "PyTorch's index of CPU builds did not answer, so pip chooses the build."; \
	fi; \
	$(PIP) --no-deps --no-compile $(TORCH)
	$(call add,.)
	@touch $@

.venv/has-tools: .venv/has-app
	$(call add,.[dev])
	@touch $@
