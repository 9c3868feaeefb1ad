name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  PLATFORMS: windows,windows-arm64,linux,macos,android-arm64,android-armv7,android-x86_64,ios,ios-simulator,webgl

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - run: rustup default 1.95.0 && rustup component add clippy rustfmt
      - if: runner.os == 'Linux'
        run: PATH="$PATH:$CONDA/condabin" bash .ci/run
      - if: runner.os != 'Linux'
        run: cargo xtask test

  # A job of its own, since it builds the standard library again.
  thread-sanitizer:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - run: PATH="$PATH:$CONDA/condabin" cargo xtask fuzz thread

  # To run this, set the repository variable UNITY_VERSION, as 2022.3.62f1, and the secrets UNITY_SERIAL, UNITY_EMAIL
  # and UNITY_PASSWORD. Unity documents activation from the command line only for paid licences, which have a serial.
  unity:
    if: vars.UNITY_VERSION != '' && github.event_name == 'push'
    runs-on: ubuntu-24.04
    container: unityci/editor:ubuntu-${{ vars.UNITY_VERSION }}-base-3
    timeout-minutes: 75
    # A licence allows only a few activations at a time.
    concurrency: unity-licence
    env:
      UNITY_VERSION: ${{ vars.UNITY_VERSION }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          apt-get update && apt-get install -y --no-install-recommends build-essential
          curl --proto '=https' -sSf -o /tmp/rustup.sh https://sh.rustup.rs
          sh /tmp/rustup.sh -y --profile minimal --default-toolchain 1.95.0
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - name: Activate the licence
        id: activate
        timeout-minutes: 10
        run: |
          : "${UNITY_SERIAL:?is not among the secrets}" "${UNITY_EMAIL:?is not among the secrets}"
          : "${UNITY_PASSWORD:?is not among the secrets}"
          mkdir -p /tmp/blank/Assets
          unity-editor -quit -logFile /dev/stdout -projectPath /tmp/blank \
            -serial "$UNITY_SERIAL" -username "$UNITY_EMAIL" -password "$UNITY_PASSWORD"
        env:
          UNITY_SERIAL: ${{ secrets.UNITY_SERIAL }}
          UNITY_EMAIL: ${{ secrets.UNITY_EMAIL }}
          UNITY_PASSWORD: ${{ secrets.UNITY_PASSWORD }}
      - run: xvfb-run -a cargo xtask test-unity /opt/unity --unity-version "$UNITY_VERSION"
      # Secrets are masked in a job's output, but not in an artifact.
      - name: Show the editor's log
        if: failure()
        run: cat target/test-unity/*.log || true
      - name: Return the licence
        if: always() && steps.activate.outcome != 'skipped'
        timeout-minutes: 10
        run: |
          unity-editor -quit -logFile /dev/stdout -projectPath /tmp/blank \
            -returnlicense -username "$UNITY_EMAIL" -password "$UNITY_PASSWORD"
        env:
          UNITY_EMAIL: ${{ secrets.UNITY_EMAIL }}
          UNITY_PASSWORD: ${{ secrets.UNITY_PASSWORD }}

  library:
    if: github.event_name == 'push'
    strategy:
      matrix:
        include:
          - os: windows-latest
            platforms: windows,windows-arm64
            targets: x86_64-pc-windows-msvc aarch64-pc-windows-msvc
          - os: macos-latest
            platforms: macos,ios,ios-simulator
            targets: aarch64-apple-darwin x86_64-apple-darwin aarch64-apple-ios aarch64-apple-ios-sim x86_64-apple-ios
          - os: ubuntu-24.04
            platforms: linux,android-arm64,android-armv7,android-x86_64,webgl
            targets: aarch64-linux-android armv7-linux-androideabi x86_64-linux-android
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      # The version with which the test steps build for WebGL, Android and iOS.
      - run: rustup default 1.93.1 && rustup component add rust-src && rustup target add ${{ matrix.targets }}
      - if: runner.os == 'Linux'
        run: |
          python3 -m venv ~/.cache/hitpair/zig
          ~/.cache/hitpair/zig/bin/pip install ziglang==0.15.2 cargo-zigbuild==0.24.1
      - run: cargo xtask package --only "${{ matrix.platforms }}"
      - uses: actions/upload-artifact@v4
        with:
          name: plugins-${{ runner.os }}
          path: target/dist/package/Runtime/Plugins

  package:
    needs: library
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: plugins-*
          path: target/plugins
          merge-multiple: true
      - run: rustup default 1.95.0 && cargo xtask package --prebuilt target/plugins --only "$PLATFORMS"
      - uses: actions/upload-artifact@v4
        with:
          name: hitpair-package
          path: |
            target/dist/*.tgz
            target/dist/*.zip

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, thread-sanitizer, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: plugins-*
          path: target/plugins
          merge-multiple: true
      - run: |
          test "$GITHUB_REF_NAME" = "v$(jq -r .version unity/package.json)"
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          if git ls-remote --exit-code origin upm; then git fetch origin upm:upm; fi
          rustup default 1.95.0
          cargo xtask package --prebuilt target/plugins --upm-branch --only "$PLATFORMS"
          git tag "upm/$GITHUB_REF_NAME" upm
          git push origin refs/heads/upm "refs/tags/upm/$GITHUB_REF_NAME"
          gh release create "$GITHUB_REF_NAME" --generate-notes target/dist/*.tgz target/dist/*.zip
        env:
          GH_TOKEN: ${{ github.token }}
