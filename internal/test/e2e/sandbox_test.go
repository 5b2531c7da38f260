//go:build linux && desktop

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// askInSandbox marks the command as Codex does on macOS. Other NAME=value pairs stand for its limits.
func askInSandbox(d *desk.Desk, env []string, args ...string) *desk.Process {
	cmd := d.Command("ring-mcp", append([]string{"ask", "--message", "M"}, args...)...)
	cmd.Env = append(append(cmd.Env, "CODEX_SANDBOX=seatbelt"), env...)
	return d.Start(cmd)
}

func TestAskNamesTheSandboxThatHidesIt(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	for _, ask := range []*desk.Process{askInSandbox(d, []string{"DISPLAY="}), askInSandbox(d, nil, "--no-wait")} {
		if code := ask.ExitCode(); code != 4 || strings.Contains(ask.Err.String(), "attach") {
			t.Errorf("exit code %d: %s", code, &ask.Err)
		}
		mustContain(t, ask.Err.String(), "Codex's sandbox", "`ring` tool")
	}
}

func TestSandboxServesOnlyItsOwnRings(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	askInSandbox(d, nil)
	d.Await("the sandbox's tab", func() bool { return len(d.Files("sandbox/tabs")) == 1 })
	if _, err := os.Lstat(d.Spool + "/daemon.address"); err == nil {
		t.Error("a daemon in the sandbox serves everyone's spool")
	}
}

func TestSandboxUsesADaemonFromOutside(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Client().Ring(titled("outside"))
	d.AwaitTabs(1)
	ask := askInSandbox(d, nil)
	d.AwaitReady(2)
	d.Key("Escape")
	d.Answer("through the files")
	if ask.ExitCode() != 0 || ask.Out.String() != "through the files\n" {
		t.Errorf("got %q, %s", &ask.Out, &ask.Err)
	}
}
