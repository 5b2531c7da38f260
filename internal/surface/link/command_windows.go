package link

import (
	"os"
	"os/exec"
	"syscall"
)

// survivingCtrlC lets the command outlive Ctrl-C, to carry the goodbye.
func survivingCtrlC(command []string) *exec.Cmd {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	return cmd
}

func terminate(process *os.Process) { _ = process.Kill() }
