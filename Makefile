PYTHON ?= python3
BASE ?= main
VENV := $(CURDIR)/.venv
export PATH := $(VENV)/bin:$(PATH)
export DVC_NO_ANALYTICS := 1
RUN := "$(VENV)/bin/python" -m

.PHONY: install test lint repro results eight compare check bench requirements

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(RUN) pip install --quiet --requirement requirements.txt
	$(RUN) pip install --quiet --no-deps --editable .
	touch $@

test: install
	$(RUN) pytest

lint: install
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	"$(VENV)/bin/lint-imports"

repro: install
	$(RUN) workflows.prepare
	$(RUN) dvc repro
	$(RUN) workflows.results

results: install
	$(RUN) workflows.results --write

eight: install
	$(RUN) workflows.prepare
	$(RUN) workflows.eight
	$(RUN) dvc repro
	$(RUN) workflows.results --write

compare: install
	$(RUN) workflows.compare $(BASE)

check: install
	$(RUN) workflows.check lock

# fastText is built from source, so this needs a C++ compiler.
bench: install
	$(RUN) pip install --quiet fasttext==0.9.3
	$(RUN) bench.speed

requirements: install
	$(RUN) uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
		--custom-compile-command "make requirements" --output-file requirements.txt pyproject.toml
