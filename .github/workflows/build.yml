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
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run

  binaries-and-wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: windows-2022, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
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
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            gridcover-*.tar.gz
            wheels/*.whl

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out wheels
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: wheels/*.tar.gz

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update --no-self-update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist
