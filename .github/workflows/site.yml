name: Site

on:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.100 --profile minimal
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: site
          create-args: binaryen harfbuzz
      - name: Build the site, and hold it to its size
        shell: bash -el {0}
        run: |
          # shellcheck source=/dev/null
          source .ci/web-tools "$RUNNER_TEMP"
          scripts/web
          test "$(gzip -9 -c target/site/* | wc -c)" -le 5500000
      - if: github.ref_type == 'branch'
        uses: actions/upload-pages-artifact@v5
        with:
          path: target/site
      # itch.io takes a zip with index.html at its top.
      - if: github.ref_type == 'tag'
        run: zip -j -9 "nightmaze-$GITHUB_REF_NAME-site.zip" target/site/*
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v7
        with:
          name: site
          path: "*.zip"

  publish:
    if: github.ref_type == 'branch'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
