# All the work is in .ci/, which runs anywhere. This only calls it.
name: CI

on: push

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: rust:1-trixie
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update && apt-get install -y python3-venv && rustup component add clippy rustfmt
      - run: .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: check
    # The binary and the wheel need a C library at least as new as their builder's.
    runs-on: ubuntu-22.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: CHROMIUM=$(command -v google-chrome) .ci/release
      - run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - run: mkdir site && cp dist/lightsout.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/deploy-pages@v4
