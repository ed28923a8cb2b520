# A tag such as v0.1.0 drafts a GitHub release with the npm tarballs. Nothing goes to a registry.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  platform:
    strategy:
      matrix:
        # Linux on x64 is in the main package. Older images give binaries that older systems can run.
        runner: [ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo build --release --locked
      - name: Pack the binary, and have it verify a result
        run: |
          program=$(node -p 'process.platform === "win32" ? "jacobian.exe" : "jacobian"')
          node npm/platform-package.js "target/release/$program" target/package
          "target/package/$program" doctor
          npm pack ./target/package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: "*.tgz"
          if-no-files-found: error

  release:
    needs: platform
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --no-self-update --target wasm32-unknown-unknown
      - uses: actions/download-artifact@v5
        with:
          path: tarballs
          merge-multiple: true
      - name: Check the tag against the version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./npm/package.json").version')"
      - name: Depend on the platform packages by their address in this release
        run: |
          address="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
          cd tarballs
          for tarball in *.tgz; do
            name=${tarball%"-${GITHUB_REF_NAME#v}.tgz"}
            (cd ../npm && npm pkg set "optionalDependencies.$name=$address/$tarball")
          done
      - run: npm pack ./npm --pack-destination tarballs
      - name: Unpack the package, and have it verify a result both ways
        run: |
          tar --extract --file "tarballs/jacobian-${GITHUB_REF_NAME#v}.tgz" --directory "$RUNNER_TEMP"
          node "$RUNNER_TEMP/package/bin/jacobian.js" doctor
          JACOBIAN_WASM=1 node "$RUNNER_TEMP/package/bin/jacobian.js" doctor
      - run: gh release create "$GITHUB_REF_NAME" tarballs/*.tgz --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
