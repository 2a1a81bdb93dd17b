name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      # No DVC cache is restored here, so the committed metrics are checked against a fresh run.
      - run: .ci/run
      - name: Keep main's results for pull requests to compare with
        if: github.event_name == 'push' && matrix.python == '3.11'
        uses: actions/cache/save@v5
        with:
          path: .dvc/cache
          key: dvc-${{ hashFiles('requirements.txt') }}-${{ github.sha }}

  base-package:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install as the README says
        env:
          UV_PYTHON: ${{ matrix.python }}
        run: |
          python -m pip install uv
          uv tool install .
          uv tool dir --bin >> "$GITHUB_PATH"
      - run: bash .ci/first-use
