name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          # The check of the API compares with the released commit.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Let bubblewrap make its namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./check
        env:
          CHROMIUM: /usr/bin/google-chrome
      - run: cargo package --locked --workspace --exclude plyworks-py --exclude plyworks-wasm --exclude tic-tac-toe --exclude 'oware*'

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        name: Install bubblewrap, and let it make its namespaces
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: cargo test --locked --workspace --exclude plyworks-py
      - run: cargo build --locked --release
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist --target-dir target/wheel
          manylinux: auto
      - if: runner.os == 'Linux' && runner.arch == 'X64'
        run: pip install dist/*.whl -r python/requirements-test.txt && pytest
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          python -c "import plyworks; assert plyworks.Game('kalah').search('alphabeta:depth=6,eval=store').nodes == 3786"
      - name: Pack the program
        run: |
          mkdir plyworks
          cp README.md LICENSE-* "target/release/plyworks${{ runner.os == 'Windows' && '.exe' || '' }}" plyworks
          tar czf "plyworks-$RUNNER_OS-$RUNNER_ARCH.tar.gz" plyworks
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: |
            dist/*.whl
            plyworks-*.tar.gz

  release:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft dist/*.whl plyworks-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
