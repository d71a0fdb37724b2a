# Tests each change on the three systems. A tag such as v0.1.0 also makes a release: see docs/installing.md.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  # A run by hand builds the downloads too, but publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The oldest Rust that Cargo.toml allows. With a fixed one, a new lint cannot fail an old commit.
  RUSTUP_TOOLCHAIN: "1.95.0"
  CARGO_INCREMENTAL: "0"

jobs:
  test-linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default --target wasm32-unknown-unknown
      - uses: mamba-org/setup-micromamba@v2
      - uses: Swatinem/rust-cache@v2
      - name: Check that the core builds for the web
        run: cargo check --locked --no-default-features --target wasm32-unknown-unknown
      - run: .ci/run

  test-windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked --no-fail-fast

  download-linux:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --release
      - run: target/release/voxel-workshop check catalogs
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$(target/release/voxel-workshop --version)" = "voxel-workshop ${GITHUB_REF_NAME#v}"
      - run: tar --create --gzip --file voxel-workshop-linux-x86_64.tar.gz --directory target/release voxel-workshop
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: voxel-workshop-linux-x86_64.tar.gz
          if-no-files-found: error

  download-windows:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: windows-2025
    env:
      # With the C runtime inside the program, no one needs the Visual C++ redistributable.
      RUSTFLAGS: -C target-feature=+crt-static
      PROGRAM: target/x86_64-pc-windows-msvc/release/voxel-workshop.exe
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --release --target x86_64-pc-windows-msvc
      - name: Check the starter catalogs
        run: |
          "$PROGRAM" check catalogs
      - name: Check that the program needs no redistributable
        run: |
          if grep --quiet --ignore-case 'vcruntime140\.dll' "$PROGRAM"; then
            echo "::error::The program needs the Visual C++ runtime."
            exit 1
          fi
      # The build only warns if it cannot add the resources, which are the name and the icon.
      - name: Check that the program has its resources
        shell: pwsh
        run: |
          if ((Get-Item $env:PROGRAM).VersionInfo.ProductName -ne 'Voxel Workshop') {
            throw 'The program has no name and no icon.'
          }
      - run: Compress-Archive -Path $env:PROGRAM -DestinationPath voxel-workshop-windows-x86_64.zip
        shell: pwsh
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          path: voxel-workshop-windows-x86_64.zip
          if-no-files-found: error

  download-macos:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: macos-15
    env:
      APP: Voxel Workshop.app
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target x86_64-apple-darwin
      - run: cargo build --locked --release --target aarch64-apple-darwin --target x86_64-apple-darwin
      - name: Make one application for Apple silicon and Intel
        run: |
          program="$APP/Contents/MacOS/voxel-workshop"
          mkdir -p "$APP/Contents/MacOS" "$APP/Contents/Resources"
          lipo -create -output "$program" target/{aarch64,x86_64}-apple-darwin/release/voxel-workshop
          sips --setProperty format icns src/app/icon.png --out "$APP/Contents/Resources/icon.icns"
          cp .github/macos/Info.plist "$APP/Contents/"
          version="$("$program" --version | cut -d ' ' -f 2)"
          plutil -insert CFBundleShortVersionString -string "$version" "$APP/Contents/Info.plist"
      # The signature names no one. Without any, macOS calls a downloaded application damaged.
      - run: codesign --force --sign - "$APP"
      - name: Check the starter catalogs
        run: |
          "$APP/Contents/MacOS/voxel-workshop" check catalogs
      - run: ditto -c -k --keepParent "$APP" voxel-workshop-macos.zip
      - uses: actions/upload-artifact@v5
        with:
          name: macos
          path: voxel-workshop-macos.zip
          if-no-files-found: error

  download-extension:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm --prefix editors/vscode run vsix
      - uses: actions/upload-artifact@v5
        with:
          name: extension
          path: editors/vscode/voxel-workshop.vsix
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag' && github.event_name == 'push'
    needs: [test-linux, test-windows-and-macos, download-linux, download-windows, download-macos, download-extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum voxel-workshop* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes voxel-workshop* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
