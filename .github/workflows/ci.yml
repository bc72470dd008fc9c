name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # What a user does: nothing but Node.
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      matrix:
        node: ['20.19', latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm test

  # The committed binaries are rebuilt byte for byte, which takes Debian 12's compilers.
  # test:vectors is not here, because the published vectors are no part of the repository.
  toolchain:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        checks:
          - lint lint:native lint:scripts typecheck rebuild:check
          - test:oracles
          - test:checks test:wamr test:package
          - test:browser
    steps:
      - uses: actions/checkout@v5
        with:
          # The space shows up any script that does not quote its paths.
          path: twiddle lab
      # The runner owns the checkout, and the container runs as root.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE/twiddle lab"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: .ci/run ${{ matrix.checks }}
        working-directory: twiddle lab

  # Needs Settings > Pages > Source set to GitHub Actions.
  publish:
    if: github.ref == 'refs/heads/main'
    needs: [test, toolchain]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      # This also builds dist/app.
      - run: npm ci
        env:
          VITE_SOLUTIONS: ${{ vars.VITE_SOLUTIONS }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/app
      - id: deploy
        uses: actions/deploy-pages@v4
