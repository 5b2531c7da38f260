package launch

import (
	"os"
	"os/exec"
	"slices"

	"golang.org/x/sys/windows"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

const (
	exeSuffix = ".exe"
	// StarterCommand is the hidden command of ring-mcp that calls RunStarter.
	StarterCommand = "start-detached"
)

func neutralFolder() string { return os.Getenv("SYSTEMROOT") }

// startDetached keeps the client's console away from the program, and leaves
// the client's job where the job allows that. It goes through a starter that
// exits at once, because some clients end a server with all its descendants.
func startDetached(cmd *exec.Cmd) (starter *exec.Cmd, err error) {
	path, err := MainPath()
	if err != nil {
		return nil, err
	}
	for _, breakAway := range []uint32{windows.CREATE_BREAKAWAY_FROM_JOB, 0} {
		starter = exec.Command(path, append([]string{StarterCommand}, cmd.Args...)...)
		starter.Env, starter.Dir, starter.Stderr = cmd.Env, cmd.Dir, cmd.Stderr
		starter.SysProcAttr = process.Detached()
		starter.SysProcAttr.CreationFlags |= breakAway
		if err = starter.Start(); err == nil {
			break
		}
	}
	return starter, err
}

// startChild spares a window that was built as a console program, as `go install`
// builds it, a new console, which would take the keyboard.
func startChild(cmd *exec.Cmd) (*exec.Cmd, error) {
	cmd.SysProcAttr = process.Detached()
	return cmd, cmd.Start()
}

func isStarter(cmd *exec.Cmd) bool { return len(cmd.Args) > 1 && cmd.Args[1] == StarterCommand }

// RunStarter starts a program and does not wait for it.
func RunStarter(args []string) error {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stderr = os.Stderr
	_, err := startChild(cmd)
	return err
}

// IsTied reports whether a line of living parents leads from a process to
// another, so that `taskkill /T` would end both.
func IsTied(pid, to int) bool {
	return slices.ContainsFunc(process.ID(pid).Lineage(), func(p process.Status) bool { return int(p.ID) == to })
}
