# Tests and packages on the three desktops. It has not yet been run.
name: desktops

on: [push, pull_request]

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      # Test files have line endings that matter.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable

      - name: Test on Linux
        if: runner.os == 'Linux'
        run: scripts/test

      # The runner has no GPU, and Windows' own OpenGL is 1.1.
      - name: Install Mesa on Windows
        if: runner.os == 'Windows'
        run: |
          C:/msys64/usr/bin/pacman -Sy --noconfirm mingw-w64-ucrt-x86_64-mesa
          mkdir -p target/debug/deps
          cp C:/msys64/ucrt64/bin/*.dll target/debug/deps
          cp C:/msys64/ucrt64/bin/*.dll target/debug
          echo GALLIUM_DRIVER=llvmpipe >> "$GITHUB_ENV"

      # The other tests need a Linux shell, Xvfb or a compatibility profile.
      - name: Test on Windows and macOS
        if: runner.os != 'Linux'
        run: |
          cargo test --locked --lib --bins --test drawing
          cargo run --locked -- convert media/crate.obj target/crate.obj --strict
          cargo run --locked -- target/crate.obj --strict --output target/crate.png

      - name: Package
        run: |
          cargo install --locked --path . --root package --no-track
          cmake -S capi -B target/capi -DWAVELIST_TARGET_DIR="$GITHUB_WORKSPACE/target"
          cmake --build target/capi --config Release
          cmake --install target/capi --config Release --prefix package
          cp -R README.md LICENSE-* docs media package

      - name: Link a GLM program against the package
        run: |
          cmake -S capi/tests/c -B target/client -DCMAKE_PREFIX_PATH="$GITHUB_WORKSPACE/package" \
            -DLIBRARY=wavelist::glm -DSOURCE=digest.c
          cmake --build target/client --config Release

      # An archive keeps the permissions and links that an artifact loses.
      - run: tar -czf "wavelist-$RUNNER_OS.tar.gz" -C package .
      - uses: actions/upload-artifact@v4
        with:
          name: wavelist-${{ runner.os }}
          path: wavelist-*.tar.gz
