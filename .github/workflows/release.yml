# On a version's tag, builds a package with both programs for each system, and drafts a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version in Cargo.toml
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  linux:
    needs: version
    runs-on: ubuntu-latest
    # The package asks for the libraries that it was built with, so this is the oldest system for it.
    container: debian:12
    steps:
      - uses: actions/checkout@v5
      # It installs what the build needs, with CMake, g++ and libclang for llama.cpp.
      - run: scripts/package
      - name: Install it and try it
        run: |
          apt-get install --yes --no-install-recommends ./target/release/factotum_*.deb
          factotum doctor
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/release/factotum_*.deb
          if-no-files-found: error

  bundle:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: macos-latest, format: dmg, extension: dmg, suffix: "" }
          - { system: windows-latest, format: nsis, extension: exe, suffix: .exe }
    runs-on: ${{ matrix.system }}
    env:
      RUSTUP_TOOLCHAIN: stable
      FORMAT: ${{ matrix.format }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      # The built-in skills and prompts are embedded byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: rustup toolchain install stable --profile minimal --no-self-update
      # llama.cpp needs CMake, a C++ compiler and libclang. Both images come with them: from Xcode on
      # macOS, and from Visual Studio and LLVM on Windows.
      - run: cmake --version
      - if: runner.os == 'Windows'
        run: echo 'LIBCLANG_PATH=C:\Program Files\LLVM\bin' >>"$GITHUB_ENV"
      - run: cargo build --workspace --bins --release --locked
      - name: Put the command line beside the app, and bundle them
        run: |
          cp "target/release/factotum$SUFFIX" "target/release/factotum-$(rustc --print host-tuple)$SUFFIX"
          npx --yes @tauri-apps/cli@2.13.1 bundle --bundles "$FORMAT" --config packaging/bundle.json
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.format }}
          path: target/release/bundle/${{ matrix.format }}/*.${{ matrix.extension }}
          if-no-files-found: error

  release:
    needs: [linux, bundle]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        run: |
          sha256sum -- * >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
