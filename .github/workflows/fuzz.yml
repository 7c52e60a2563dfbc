name: Fuzz

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: [mecho, tornado, bomberman, parse]
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install nightly --profile minimal
      - run: cargo install cargo-fuzz --version '^0.13' --locked

      # A cache cannot be changed, so each run saves its own and starts from the newest.
      - uses: actions/cache/restore@v4
        id: corpus
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: corpus-${{ matrix.target }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-${{ matrix.target }}-
      - name: Fuzz for half an hour under AddressSanitizer
        # Naming the shell turns on pipefail.
        shell: bash
        run: fuzz/run "$TARGET" 1800 address 2>&1 | tee fuzz.log
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: ${{ steps.corpus.outputs.cache-primary-key }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings-${{ matrix.target }}
          path: |
            fuzz/artifacts
            fuzz.log
