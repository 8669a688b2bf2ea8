name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 30
    steps:
      - run: apt-get update -qq && apt-get install -qq git python3
      - uses: actions/checkout@v4
      - run: bash .ci/run

  # The commands that need no sandbox, with their output redirected.
  commands:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - run: bash .ci/commands
        shell: bash
