name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { what: x86_64-unknown-linux-musl, os: ubuntu-latest }
          - { what: aarch64-unknown-linux-musl, os: ubuntu-24.04-arm }
          - { what: aarch64-apple-darwin, os: macos-latest }
          - { what: x86_64-apple-darwin, os: macos-latest }
          - { what: x86_64-pc-windows-gnu, os: ubuntu-latest, packages: gcc-mingw-w64-x86-64-win32 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - if: matrix.packages
        run: sudo apt-get update && sudo apt-get install -y ${{ matrix.packages }}
      - run: rustup update stable && rustup target add ${{ matrix.what }}
      - run: python3 scripts/release/package.py ${{ matrix.what }}
      - uses: actions/upload-artifact@v4
        with: { name: "salo-${{ matrix.what }}", path: target/downloads }

  check:
    needs: build
    strategy:
      matrix:
        include:
          - { what: x86_64-unknown-linux-musl, ending: tar.gz, os: ubuntu-latest }
          - { what: aarch64-unknown-linux-musl, ending: tar.gz, os: ubuntu-24.04-arm }
          - { what: aarch64-apple-darwin, ending: tar.gz, os: macos-latest }
          - { what: x86_64-apple-darwin, ending: tar.gz, os: macos-15-intel }
          - { what: x86_64-pc-windows-gnu, ending: zip, os: windows-latest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - uses: actions/download-artifact@v4
        with: { name: "salo-${{ matrix.what }}" }
      - run: python scripts/release/check.py salo-${{ matrix.what }}.${{ matrix.ending }}

  page:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo build --locked && CHROMIUM="$(command -v google-chrome)" web/check
      - run: python3 scripts/release/package.py page
      - uses: actions/upload-artifact@v4
        with: { name: salo-page, path: target/downloads }
      - uses: actions/upload-pages-artifact@v3
        with: { path: web/dist }

  publish-downloads:
    needs: [check, page]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { pattern: "salo-*", merge-multiple: true, path: target/downloads }
      - run: python3 scripts/release/package.py checksums
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." target/downloads/*
        env:
          GH_TOKEN: ${{ github.token }}

  publish-page:
    needs: [check, page]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
