# The README's test command on real Windows and macOS. .ci/run has every other check.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: platforms-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, python: "3.11" }
          - { os: windows-11-arm, python: "3.14" }
          - { os: macos-latest, python: "3.14" }
          - { os: macos-15-intel, python: "3.11" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          path: 김민준 José/course
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      # As on a student's computer, there are no browser drivers, and their tests may skip.
      - run: CI="" uv run --python ${{ matrix.python }} pytest
        shell: bash
        working-directory: 김민준 José/course
