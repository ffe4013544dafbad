name: release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      # The wheel's binary runs on older systems than one built on the runner would.
      - name: Try the binary, and pack it
        shell: bash
        env:
          TARGET: ${{ matrix.target }}
        run: |
          python -m zipfile -e dist/*.whl wheel
          mkdir tfredact packed
          cp wheel/*.data/scripts/* LICENSE README.md rules/vocabulary/*-NOTICE tfredact/
          chmod +x tfredact/tfredact*
          tfredact/tfredact rules test
          tfredact/tfredact man > tfredact/tfredact.1
          tar -czf "packed/tfredact-$TARGET.tar.gz" tfredact
          cp dist/*.whl packed/
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packed/

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/web build
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist/tfredact.html

  publish:
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd files && sha256sum -- * > ../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes files/* SHA256SUMS
