//go:build desktop

package terminals

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// startTmux returns the origin of a ring from a new server's one pane.
func startTmux(t *testing.T, launcher ...string) ring.Origin {
	t.Helper()
	tmux := []string{"tmux", "-f", os.DevNull, "-S", filepath.Join(t.TempDir(), "s")}
	args := append(append(launcher, tmux...), "new-session", "-d", "-s", "work", "-P", "-F", "#{pane_pid}", "cat")
	out, err := exec.Command(args[0], args[1:]...).Output()
	must(t, err)
	t.Cleanup(func() { _ = exec.Command(tmux[0], append(tmux[1:], "kill-server")...).Run() })
	pane, err := strconv.Atoi(strings.TrimSpace(string(out)))
	must(t, err)
	return originUpTo(process.ID(pane), process.ID(pane).Parent())
}

func TestATmuxSessionThatNobodyIsAttachedTo(t *testing.T) {
	expect(t, startTmux(t), &screen{}, 0, `no terminal shows the tmux session "work"`)
}

func TestATmuxInASandboxIsNotTalkedTo(t *testing.T) {
	if status, _ := os.ReadFile("/proc/self/status"); strings.Contains(string(status), "NoNewPrivs:\t1") {
		desk.Skip(t, "the tests themselves run in such a sandbox, so no process is more confined")
	}
	expect(t, startTmux(t, "setpriv", "--no-new-privs"), &screen{}, 0, "in a sandbox")
}
