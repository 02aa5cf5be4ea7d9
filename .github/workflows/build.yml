name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        part: [lint, rust, portable, python, web]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target/debug
            target/web
            target/*-*-*
          key: ${{ matrix.part }}-1.95-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
          restore-keys: ${{ matrix.part }}-1.95-
      - run: .ci/${{ matrix.part }}

  binaries-and-wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: windows-2025, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup update --no-self-update stable
      - run: cargo run --locked --release -- tiles count --rect 12x12
      - name: Pack the binary, so that it stays executable
        run: |
          mkdir packed
          cp LICENSE-* README.md packed/
          cp "target/release/gridcover${{ runner.os == 'Windows' && '.exe' || '' }}" packed/
          tar -czf "gridcover-${{ matrix.name }}.tar.gz" -C packed .
      - uses: PyO3/maturin-action@v1
        with:
          # On Linux this builds in a container, whose older C library the binary's build must not be mixed with.
          args: --release --out wheels --target-dir target/wheel
          manylinux: auto
      - name: Try the wheel
        run: |
          pip install wheels/*.whl
          gridcover --version
          python examples/quote.py
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: |
            gridcover-*.tar.gz
            wheels/*.whl

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out wheels
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: wheels/*.tar.gz

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup update --no-self-update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - name: Check the size of the optimised build
        run: npx playwright test --grep gzipped
        working-directory: web
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: web/dist
