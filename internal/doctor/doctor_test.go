//go:build linux

package doctor

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestMain(m *testing.M) { desk.Main(m) }

func TestUnderWSLDoctorFailsUntilItsAttachCommandRuns(t *testing.T) {
	t.Parallel()
	linux := desk.Bare(t)
	linux.Setenv("WSL_DISTRO_NAME=Ubuntu")
	doctor := func() string {
		report, _ := linux.Command("ring-mcp", "doctor").Output()
		return string(report)
	}
	report := doctor()
	desk.MustContain(t, report, "FAIL  WSL")
	command := regexp.MustCompile(`ring-mcp (attach --program .*)`).FindStringSubmatch(report)
	if command == nil {
		t.Fatalf("there is no command in:\n%s", report)
	}

	// Like wsl.exe --exec, this stand-in gives the program no shell and no profile.
	windows := desk.Bare(t)
	const wsl = "#!/bin/sh\nuntil [ \"$1\" = --exec ]; do shift; done; shift\nexec env -i HOME=\"$LINUX_HOME\" \"$@\"\n"
	desk.Must(t, os.WriteFile(windows.Root+"/script", []byte(wsl), 0o755))
	windows.Run("cp", windows.Root+"/script", windows.Root+"/wsl.exe")
	windows.Setenv("PATH="+windows.Root+":"+os.Getenv("PATH"), "LINUX_HOME="+linux.Home)
	attach := windows.Start(windows.Command("sh", "-c", `exec "$0" `+command[1], windows.Bin+"/ring-mcp"))
	linux.Await("the link", func() bool { return strings.Contains(doctor(), "go to an attached desktop") })
	if report := doctor(); strings.Contains(report, "WSL") {
		t.Errorf("with the link up, doctor says:\n%s", report)
	}
	desk.MustContain(t, attach.Err.String(), "Ubuntu")
}

func TestDoctorNamesEachFaultAndItsRemedy(t *testing.T) {
	t.Parallel()
	type arrangement = func(*desk.Desk)
	config := func(text string) arrangement {
		return func(d *desk.Desk) {
			text := strings.ReplaceAll(text, "BIN", d.Bin)
			desk.Must(d.T, os.WriteFile(d.Home+"/.claude.json", []byte(text), 0o600))
		}
	}
	entry := func(text string) arrangement { return config(`{"mcpServers": {"ring": {` + text + `}}}`) }
	server := func(script string) arrangement {
		quoted, _ := json.Marshal(script)
		return entry(`"command": "sh", "args": ["-c", ` + string(quoted) + `]`)
	}
	withDesktop := func(then arrangement) arrangement {
		return func(d *desk.Desk) {
			d.WithUI([]byte("#!/bin/sh\necho 'display: ok'; echo 'audio: ok'"))
			then(d)
		}
	}
	const otherServer = `read l; echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-06-18"}}'
		read l; read l; echo '{"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"bell"}]}}'; read l`
	for name, c := range map[string]struct {
		arrange arrangement
		want    []string
	}{
		"malformed":     {config(`{"mcpServers": {"ring"`), []string{"FAIL  Claude Code", "malformed at line"}},
		"commented":     {entry(`"command": "BIN/ring-mcp" /* ! */`), []string{"FAIL  Claude Code", "Claude Code cannot read it", "drop comments"}},
		"command gone":  {entry(`"command": "/gone/ring-mcp"`), []string{"no such program", "Fix: run `ring-mcp setup`"}},
		"command dies":  {server("echo out of cheese >&2"), []string{"does not answer as Ring's MCP server", "out of cheese"}},
		"not a server":  {server("echo hello; exec cat"), []string{"does not answer as Ring's MCP server"}},
		"other server":  {server(otherServer), []string{"no tool named ring"}},
		"switched off":  {withDesktop(entry(`"command": "BIN/ring-mcp", "env": {"RING_DISABLED": "1"}`)), []string{"FAIL  Claude Code     RING_DISABLED"}},
		"entry off":     {entry(`"command": "BIN/ring-mcp", "disabled": true`), []string{"FAIL  Claude Code", "Fix: switch it on in ~/.claude.json"}},
		"would prompt":  {withDesktop(entry(`"command": "BIN/ring-mcp"`)), []string{"ok    Claude Code", "note  Claude Code", "allow mcp__ring__ring"}},
		"bad setting":   {func(d *desk.Desk) { d.Setenv("RING_TIMEOUT_MS=soon") }, []string{"FAIL  settings", "RING_TIMEOUT_MS"}},
		"bad hook time": {func(d *desk.Desk) { d.Setenv("RING_LONG_TURN_MS=30s") }, []string{"FAIL  settings", "RING_LONG_TURN_MS"}},
		"no spool":      {func(d *desk.Desk) { d.Setenv("RING_SPOOL_DIR=/dev/null/spool") }, []string{"FAIL  spool"}},
		"no UI":         {func(d *desk.Desk) { d.Run("ring-mcp", "setup") }, []string{"can show no window", "FAIL  window program"}},
		"UI cannot run": {func(d *desk.Desk) { d.WithUI([]byte("#!/bin/sh\necho no libEGL >&2; exit 127")) }, []string{"does not run: no libEGL"}},
		"hooks gone": {func(d *desk.Desk) {
			d.Run("cp", d.Bin+"/ring-mcp", d.Root)
			d.Run(d.Root+"/ring-mcp", "setup", "--hooks")
			d.Run("rm", d.Root+"/ring-mcp")
		}, []string{"FAIL  hooks", "setup --hooks"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := desk.Bare(t)
			c.arrange(d)
			doctor := d.Start(d.Command("ring-mcp", "doctor", "--ring"))
			code, report := doctor.ExitCode(), doctor.Out.String()
			if code != 1 || strings.Count(report, "FAIL  ") != strings.Count(report, "Fix: ") {
				t.Errorf("want exit status 1 and a remedy for each failure, got %d:\n%s", code, report)
			}
			desk.MustContain(t, report, c.want...)
		})
	}
}
