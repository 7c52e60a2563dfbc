name: Fuzz

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  list:
    runs-on: ubuntu-24.04
    outputs:
      targets: ${{ steps.list.outputs.targets }}
    steps:
      - uses: actions/checkout@v5
      - id: list
        run: |
          targets=$(basename -s .rs fuzz/fuzz_targets/*.rs | jq -cRn '[inputs]')
          echo "targets=$targets" >>"$GITHUB_OUTPUT"

  fuzz:
    needs: list
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: ${{ fromJSON(needs.list.outputs.targets) }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install nightly --profile minimal
      - run: cargo install cargo-fuzz --version '^0.13' --locked

      # A cache cannot be changed, so each run saves its own and starts from the newest.
      - uses: actions/cache/restore@v5
        id: corpus
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: corpus-${{ matrix.target }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-${{ matrix.target }}-
      - name: Fuzz for half an hour under AddressSanitizer
        # Naming the shell turns on pipefail.
        shell: bash
        run: fuzz/run "$TARGET" 1800 address 2>&1 | tee fuzz.log
      - uses: actions/cache/save@v5
        if: always()
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: ${{ steps.corpus.outputs.cache-primary-key }}
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: findings-${{ matrix.target }}
          path: |
            fuzz/artifacts
            fuzz.log

  miri:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install nightly --profile minimal -c miri -c rust-src
      - run: cargo +nightly miri test -p gridjudge-solvers --test unsafe_loops

  slowest-tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # The compiler that benches/counts.txt was counted with.
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal -c rustfmt -c clippy
      - run: .ci/run --all
