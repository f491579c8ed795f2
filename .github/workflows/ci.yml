# Tests on the three systems. For a tag such as v1.2.0, it also attaches a binary for each to a release.
name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A static binary also runs on an older Linux, such as a Gradescope image.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, rustflags: -C target-feature=+crt-static }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static, suffix: .exe }
          - { os: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with: { distribution: temurin, java-version: 21 }
      - run: rustup update --no-self-update stable && rustup default stable
      - run: cargo test --locked
        env: { MAZE_RUNNER_CASES_FACTOR: 10 }
      - name: Build the binary, and run a maze with it
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
          TARGET: ${{ matrix.target }}
          SUFFIX: ${{ matrix.suffix }}
        run: |
          cargo build --locked --release --target "$TARGET"
          cp "target/$TARGET/release/maze-runner$SUFFIX" "maze-runner-$TARGET$SUFFIX"
          "./maze-runner-$TARGET$SUFFIX" maze1.txt
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: maze-runner-${{ matrix.target }}${{ matrix.suffix }}

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { path: binaries, merge-multiple: true }
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" binaries/* --clobber
