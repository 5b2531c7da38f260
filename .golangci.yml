version: "2"

run:
  build-tags: [desktop, channels, terminals]

linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, revive, unconvert]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    misspell:
      ignore-rules: [colour]
    depguard:
      rules:
        only-gioui-uses-gio:
          files: ["!**/gioui/**"]
          deny: [{ pkg: gioui.org, desc: only gioui uses Gio }]
        only-sound-uses-oto:
          files: ["!**/sound/**"]
          deny: [{ pkg: github.com/ebitengine/oto, desc: only sound uses oto }]
        only-mcpserver-and-doctor-use-the-sdk:
          files: ["!**/internal/ask/mcpserver/**", "!**/internal/doctor/**"]
          deny: [{ pkg: github.com/modelcontextprotocol/go-sdk, desc: only internal/ask/mcpserver and internal/doctor use the MCP SDK }]
  exclusions:
    presets: [std-error-handling, comments]

formatters:
  enable: [gofmt]

issues:
  max-same-issues: 0
