# Run through `make dist` or `make release`, which fetch what the builds need.
version: 2
project_name: ring-mcp

env:
  - OWNER={{ mustReadFile "packaging/owner" }}
  - HOMEPAGE=https://github.com/{{ mustReadFile "packaging/owner" }}/ring-mcp

before:
  hooks:
    - packaging/documents.sh .tools/documents {{ .Version }}

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot.{{ .Timestamp }}"

builds:
  - &cli
    id: cli
    main: ./cmd/ring-mcp
    binary: ring-mcp
    goos: [linux, windows]
    goarch: [amd64, arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: &ldflags -s -w -X {{ .ModulePath }}/internal/ring.Release={{ .Version }} -X main.defaultPage={{ envOrDefault "PHONE_PAGE" "" }}
    mod_timestamp: "{{ .CommitTimestamp }}"

  # A copy, because Windows and Scoop cannot use a symlink. The name makes it setup.
  - &setup
    <<: *cli
    id: setup
    binary: ring-mcp-setup

  - &phone
    <<: *cli
    id: phone
    main: ./cmd/ring-mcp-phone
    binary: ring-mcp-phone

  - &ui
    <<: *cli
    id: ui-linux
    main: ./cmd/ring-mcp-ui
    binary: ring-mcp-ui
    goos: [linux]
    env:
      - CGO_ENABLED=1
      - TRIPLET={{ if eq .Arch "arm64" }}aarch64{{ else }}x86_64{{ end }}-linux-gnu
      - CC={{ .Env.TRIPLET }}-gcc
      # Only the foreign architecture has this folder: see packaging/cross-libs.sh.
      - CROSS={{ .Env.RING_CROSS_LIBS }}/{{ .Arch }}/usr/lib/{{ .Env.TRIPLET }}
      - CGO_LDFLAGS=-L{{ .Env.CROSS }} -Wl,--allow-shlib-undefined

  - <<: *ui
    id: ui-windows
    goos: [windows]
    env: [CGO_ENABLED=0]
    ldflags: [*ldflags, -H windowsgui]

  # The macOS UI compiles only on a Mac. Elsewhere it is collected from $MACOS_UI.
  # Only a snapshot may leave macOS out, and then it leaves out all of it.
  - <<: *ui
    id: ui-macos
    goos: [darwin]
    env: [CGO_ENABLED=1, MACOSX_DEPLOYMENT_TARGET=12.0]
    tool: '{{ if eq .Runtime.Goos "darwin" }}go{{ else }}packaging/prebuilt-ui.sh{{ end }}'
    skip: &without-macos '{{ and .IsSnapshot (ne .Runtime.Goos "darwin") (not (isEnvSet "MACOS_UI")) }}'

  - <<: *cli
    id: cli-macos
    goos: [darwin]
    skip: *without-macos

  - <<: *setup
    id: setup-macos
    goos: [darwin]
    skip: *without-macos

  - <<: *phone
    id: phone-macos
    goos: [darwin]
    skip: *without-macos

# GoReleaser fails if the archives differ in their number of programs.
archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - src: .tools/documents/THIRD-PARTY-NOTICES
        strip_parent: true

nfpms:
  - ids: [cli, phone, ui-linux]
    formats: [deb, rpm]
    release: "1"
    section: utils
    priority: optional
    license: MIT
    homepage: "{{ .Env.HOMEPAGE }}"
    maintainer: The Ring MCP authors <{{ .Env.OWNER }}@users.noreply.github.com>
    description: |-
      bell and answer window for coding agents
      Ring is a Model Context Protocol server. When an agent finishes or needs an
      answer, a bell sounds and an always-on-top window shows its question.
      Run ring-mcp-setup as your own user to register it with your client.
    contents:
      - { src: ring-mcp, dst: /usr/bin/ring-mcp-setup, type: symlink }
      - { src: LICENSE, dst: /usr/share/doc/ring-mcp/copyright, packager: deb, file_info: &document { mode: 0o644 } }
      - { src: LICENSE, dst: /usr/share/licenses/ring-mcp/LICENSE, packager: rpm, type: license, file_info: *document }
      - { src: .tools/documents/THIRD-PARTY-NOTICES, dst: /usr/share/doc/ring-mcp/THIRD-PARTY-NOTICES, file_info: *document }
      - { src: .tools/documents/changelog.Debian.gz, dst: /usr/share/doc/ring-mcp/changelog.Debian.gz, packager: deb, file_info: *document }
    deb:
      lintian_overrides:
        # ring-mcp must start where no library does, to send the fallback.
        - statically-linked-binary [usr/bin/ring-mcp]
        - statically-linked-binary [usr/bin/ring-mcp-phone]
    overrides:
      # GLES and its drivers are loaded at run time, so no tool would find them.
      deb:
        dependencies:
          - libc6 (>= 2.34)
          - libasound2t64 | libasound2
          - libegl1
          - libgles2
          - libgl1-mesa-dri
          - libwayland-client0
          - libwayland-cursor0
          - libwayland-egl1
          - libx11-6
          - libx11-xcb1
          - libxcursor1
          - libxfixes3
          - libxkbcommon0
          - libxkbcommon-x11-0
        recommends: [libasound2-plugins, libnotify-bin]
      # Library names, because Fedora and openSUSE name their packages differently.
      rpm:
        dependencies:
          - libc.so.6(GLIBC_2.34)(64bit)
          - libasound.so.2()(64bit)
          - libEGL.so.1()(64bit)
          - libGLESv2.so.2()(64bit)
          - libwayland-client.so.0()(64bit)
          - libwayland-cursor.so.0()(64bit)
          - libwayland-egl.so.1()(64bit)
          - libX11.so.6()(64bit)
          - libX11-xcb.so.1()(64bit)
          - libXcursor.so.1()(64bit)
          - libXfixes.so.3()(64bit)
          - libxkbcommon.so.0()(64bit)
          - libxkbcommon-x11.so.0()(64bit)
        recommends: [/usr/bin/notify-send]

homebrew_casks:
  - description: &summary Bell and answer window for coding agents
    homepage: "{{ .Env.HOMEPAGE }}"
    binaries: [ring-mcp, ring-mcp-ui, ring-mcp-phone, ring-mcp-setup]
    caveats: Run ring-mcp-setup to register Ring with your client.
    skip_upload: auto
    repository:
      owner: "{{ .Env.OWNER }}"
      name: homebrew-tap
      token: "{{ .Env.TAP_TOKEN }}"
    # Gatekeeper refuses unsigned programs while they are quarantined. GoReleaser's hooks
    # would write postflight, which Homebrew has deprecated. The inner braces are Homebrew's.
    custom_block: |
      postflight_steps do
        on_macos do
          run "/usr/bin/xattr", args: ["-dr", "com.apple.quarantine", "{{ "{{staged_path}}" }}"]
        end
      end

scoops:
  - description: *summary
    homepage: "{{ .Env.HOMEPAGE }}"
    license: MIT
    post_install: ["Write-Host 'Run ring-mcp-setup to register Ring with your client.'"]
    skip_upload: auto
    repository:
      owner: "{{ .Env.OWNER }}"
      name: scoop-bucket
      token: "{{ .Env.TAP_TOKEN }}"

checksum:
  name_template: checksums.txt

release:
  github:
    owner: "{{ .Env.OWNER }}"
    name: ring-mcp
  prerelease: auto
