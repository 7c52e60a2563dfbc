name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # The compiler that benches/counts.txt was counted with.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal -c rustfmt -c clippy
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: fuzz-findings
          path: fuzz/artifacts
          if-no-files-found: ignore

  benches:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          # The checkout merges the pull request into its base, which is therefore the first parent.
          fetch-depth: 2
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo bench --bench time -- --against HEAD^1

  # This job has never been run. The code has only been type-checked for macOS, so a failure here
  # does not fail the workflow.
  macos:
    runs-on: macos-15
    timeout-minutes: 30
    continue-on-error: true
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --workspace
      - name: Judge a correct C++ solution with Apple's clang
        run: cargo run --release -- judge mecho problems/src/mecho/solution.cpp
