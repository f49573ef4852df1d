name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian has Chromium and the games whose sounds the tests decode. The tag follows rust-toolchain.toml.
    container: rust:1.95.0-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install the toolchain for other targets
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          rustup toolchain install 1.94.0 --profile minimal --component rust-src,clippy --target \
            aarch64-unknown-linux-gnu,wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin
          echo "FOLEY_CROSS_RUST=$(rustc +1.94.0 --print sysroot)" >> "$GITHUB_ENV"
          rustup target add wasm32-unknown-unknown
          echo "FOLEY_BEVY_RUST=$(rustc --print sysroot)" >> "$GITHUB_ENV"
      - run: .ci/run
      - run: cargo xtask windows
      - run: cargo xtask browser
      - run: cargo xtask phones
      - run: cargo xtask package

  native:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      # The stored digests hold these systems to Linux's samples. A test that lacks a program says that it is skipped.
      - run: cargo xtask test
      - run: cargo xtask capi --build
