//go:build unix

package launch

import (
	"os/exec"

	"golang.org/x/sys/unix"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

const exeSuffix = ""

func neutralFolder() string { return "/" }

// startDetached keeps the client's signals away from the program.
func startDetached(cmd *exec.Cmd) (*exec.Cmd, error) {
	cmd.SysProcAttr = process.Detached()
	return cmd, cmd.Start()
}

func startChild(cmd *exec.Cmd) (*exec.Cmd, error) { return cmd, cmd.Start() }

func isStarter(*exec.Cmd) bool { return false }

// IsTied reports whether a process is in another's session, and so would get
// the signals of its terminal or its group.
func IsTied(pid, to int) bool {
	session, err := unix.Getsid(pid)
	other, otherErr := unix.Getsid(to)
	return err == nil && otherErr == nil && session == other
}
