name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with: { go-version: "1.26" }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - run: .ci/run

  # The tests that drive the window need X11, so here only the others build.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with: { go-version: "1.26" }
      - run: go vet ./...
      - run: go test ./...
      # These are written for the Noto fonts. With a runner's own, they only inform.
      - run: go test -tags desktop ./internal/window/typeset
        continue-on-error: true

  # The real programs on each system's own desktop. A release waits for this too.
  self-test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run: { shell: bash }
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with: { go-version: "1.26" }

      - name: Build and test on Linux
        if: runner.os == 'Linux'
        run: |
          scripts/install-packages.sh build demo xauth libasound2-plugins pulseaudio pulseaudio-utils
          make build
          echo 'pcm.!default { type pulse }' >~/.asoundrc
          pulseaudio --start --exit-idle-time=-1
          pactl load-module module-null-sink
          xvfb-run --auto-servernum --server-args='-screen 0 1366x768x24' sh -ec '
            openbox --startup "touch openbox-ready" &
            until [ -e openbox-ready ]; do sleep 0.1; done
            scripts/self-test.sh bin/ring-mcp'

      - name: Build and test on macOS
        if: runner.os == 'macOS'
        run: |
          make build
          scripts/self-test.sh bin/ring-mcp

      - name: Install on Windows as Scoop does
        if: runner.os == 'Windows'
        run: |
          app=~/scoop/apps/ring-mcp
          go build -trimpath -o "$app/1.0/" ./cmd/ring-mcp
          go build -trimpath -ldflags='-H windowsgui' -o "$app/1.0/" ./cmd/ring-mcp-ui
          cd "$app"
          pwsh -Command "New-Item -ItemType Junction -Path current -Target '$(cygpath -aw 1.0)'"

      - name: Set up and test on Windows, through the junction
        if: runner.os == 'Windows'
        run: |
          ring=~/scoop/apps/ring-mcp/current/ring-mcp.exe
          "$ring" setup
          "$ring" doctor >doctor.txt || true # a runner has no audio device
          cat doctor.txt
          grep -E '^ok +Claude Code .*current.ring-mcp\.exe' doctor.txt
          scripts/self-test.sh "$ring"

  channels:
    runs-on: ubuntu-24.04
    container:
      image: golang:1.26-bookworm
      options: --privileged # the deb is tried in a chroot
    steps:
      - uses: actions/checkout@v6
        with: { fetch-depth: 0 }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - run: git config --global --add safe.directory '*'
      - run: make test-channels
