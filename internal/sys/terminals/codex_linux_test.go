package terminals

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestASharedCodexServerLeadsToItsSessionsTerminalOrToNone(t *testing.T) {
	home, here, elsewhere := t.TempDir(), t.TempDir(), t.TempDir()
	t.Chdir(here)
	program := filepath.Join(home, "codex")
	desk.Must(t, os.Symlink("/bin/sh", program))
	codex := func(folder string, args ...string) process.ID {
		terminal, err := os.Open("/dev/ptmx")
		desk.Must(t, err)
		defer terminal.Close()
		cmd := exec.Command(program, append([]string{"-c", "echo; read x"}, args...)...)
		cmd.Stdin = terminal
		cmd.Env = []string{"HOME=" + home, "PWD=" + folder}
		started, _ := cmd.StdoutPipe()
		desk.Must(t, cmd.Start())
		t.Cleanup(func() {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		})
		_, err = started.Read(make([]byte, 1))
		desk.Must(t, err)
		return process.ID(cmd.Process.Pid)
	}
	server := codex(elsewhere, "app-server", "--managed-daemon")
	leadsTo := func(when string, want process.ID) {
		t.Helper()
		if got := process.ID(IDs(server).Processes[0].ID); got != want {
			t.Errorf("%s, the way starts at %d, want %d", when, got, want)
		}
	}

	leadsTo("with one Codex", codex(elsewhere))
	codex(here, "exec")
	leadsTo("with one in each folder", codex(here))

	codex(here)
	if arrived, why := Go(t.Context(), ring.Origin{Terminal: IDs(server)}, nil); arrived || !errors.Is(why, errSharedServer) {
		t.Errorf("with two in this folder, Go gave %v, %v", arrived, why)
	}
}
