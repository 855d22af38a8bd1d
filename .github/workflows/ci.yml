name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  # Ruff, mypy and every test. Debian, because the launcher installs Debian's Chromium.
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, command: .\test.cmd }
          - { system: macos-latest, command: ./test }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: ${{ matrix.command }}

  installer:
    if: github.ref_type == 'tag'
    needs: [linux, tests]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends nsis
      - run: packaging/windows/build
      - uses: actions/upload-artifact@v6
        with:
          name: windows
          path: |
            dist/*-windows-setup.exe
            dist/*-windows-portable.zip
          if-no-files-found: error
