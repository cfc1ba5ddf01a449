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
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: apt-get update && apt-get install -y python3-venv && rustup component add clippy rustfmt
      - run: .ci/run

  build:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-latest
    # The binary and the wheel need a C library at least as new as their builder's. This has glibc 2.28.
    container: quay.io/pypa/manylinux_2_28_x86_64
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - run: dnf install -y epel-release && dnf install -y chromium
      - run: |
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --target wasm32-unknown-unknown
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp312-cp312/bin >>"$GITHUB_PATH"
      - run: CHROMIUM=$(command -v chromium-browser) .ci/release
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
      - run: mkdir site && cp dist/lightsout.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/deploy-pages@v5
