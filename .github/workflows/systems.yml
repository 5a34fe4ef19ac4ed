# Runs the tests on each system. It also builds the packages and tries each on its own system, and
# attaches those very files to the release of a tag such as v0.3.0.
name: Systems

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: cargo test --locked

  package:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq gcc-mingw-w64-x86-64-win32 zip
      - run: .ci/dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: target/dist

  try-packages:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, archive: linux-x86_64.tar.gz }
          - { system: windows-latest, archive: windows-x86_64.zip }
          - { system: macos-latest, archive: macos-arm64.tar.gz }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: target/dist
      - run: .ci/try-packages ${{ matrix.archive }}
        shell: bash

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, try-packages]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: target/dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file docs/changelog.md target/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
