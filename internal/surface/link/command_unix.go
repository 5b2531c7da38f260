//go:build unix

package link

import (
	"os"
	"os/exec"
	"syscall"
)

// survivingCtrlC lets the command outlive Ctrl-C, to carry the goodbye. A process
// group of its own would do that too, but would cut off its password prompt.
func survivingCtrlC(command []string) *exec.Cmd {
	return exec.Command("/bin/sh", append([]string{"-c", `trap '' INT HUP; exec "$@"`, "sh"}, command...)...)
}

func terminate(process *os.Process) { _ = process.Signal(syscall.SIGTERM) }
