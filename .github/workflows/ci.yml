name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.100 --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        run: CARGO_TARGET_DIR=target .ci/run
      - if: runner.os != 'Linux'
        run: cargo test --locked

  build:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    strategy:
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.100 --profile minimal
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libudev-dev
      - run: cargo install --locked --path . --features gamepad --root built
        env:
          NIGHTMAZE_SITE: ${{ vars.NIGHTMAZE_SITE }}
      - name: Pack the program with its licences
        run: |
          name="nightmaze-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH"
          mkdir "$name"
          cp built/bin/* README.md LICENSE-* NOTICES.txt "$name"
          tar czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: "*.tar.gz"

  site:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    # A called workflow may not ask for more than this, even in a job that a tag skips.
    permissions:
      contents: read
      pages: write
      id-token: write
    uses: ./.github/workflows/site.yml

  release:
    needs: [build, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*.tar.gz ./*.zip
        env:
          GH_TOKEN: ${{ github.token }}
