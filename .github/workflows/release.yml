name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      matrix:
        include:
          # In an old container, so that the binary asks for an old C library.
          - { os: ubuntu-24.04, container: "ubuntu:22.04", name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      FOLDER: glass-arcade-${{ github.ref_name }}-${{ matrix.name }}
      BINARY: target/release/glass-arcade${{ matrix.suffix }}
    steps:
      - name: Give the container what a runner has
        if: matrix.container
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-remove ca-certificates curl git
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/packages play
      - run: cargo build --locked --release --bin glass-arcade
      - name: Every golden replay meets its checksums on this platform
        run: for replay in tests/golden/*.toml; do "$BINARY" simulate "$replay"; done
      - name: Pack
        run: |
          mkdir -p "$FOLDER/completions"
          cp "$BINARY" README.md LICENSE-* "$FOLDER"
          for shell in bash zsh fish powershell; do
            "$BINARY" completions "$shell" >"$FOLDER/completions/glass-arcade.$shell"
          done
          if [ "$RUNNER_OS" = Linux ]; then cp assets/desktop/* "$FOLDER"; fi
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar -czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: binary-${{ matrix.name }}
          path: |
            ${{ env.FOLDER }}.zip
            ${{ env.FOLDER }}.tar.gz

  release:
    needs: binary
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: binary-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./glass-arcade-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/web
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  pages:
    needs: site
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
