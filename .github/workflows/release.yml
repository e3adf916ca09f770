name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          cache: npm
      - name: The tag is the version of the crates and of the package
        run: |
          version="${GITHUB_REF_NAME#v}"
          grep --fixed-strings --line-regexp "version = \"$version\"" Cargo.toml
          grep --fixed-strings "\"version\": \"$version\"" www/public/package.json
      - run: cargo xtask test
      - run: cargo xtask packages
      - name: Pack
        run: |
          mkdir release
          npm pack ./www/dist --pack-destination release
          cp -r www/dist hexfolk
          zip -r "release/hexfolk-site-$GITHUB_REF_NAME.zip" hexfolk
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: release

  command:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --path crates/cli --root installed
      - run: installed/bin/hexfolk run earth --steps 5
      - name: Pack
        run: |
          cp LICENSE-MIT LICENSE-APACHE installed/bin
          # The command carries the layers of the Earth, whose credits must go with them.
          cp data/earth/README.md installed/bin/EARTH.md
          tar -czf "hexfolk-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C installed/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: hexfolk-*.tar.gz

  publish:
    needs: [site, command]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
