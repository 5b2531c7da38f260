package process

import (
	"os"

	"golang.org/x/sys/unix"
)

// Args returns the command line, the program's name first.
func (id ID) Args() []string {
	_, args, _ := id.launch()
	return args
}

// Children lists the processes that it has started and that still run.
func (id ID) Children() (children []ID) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Geteuid())
	for _, info := range all {
		if ID(info.Eproc.Ppid) == id {
			children = append(children, ID(info.Proc.P_pid))
		}
	}
	return children
}

// LacksTerminal reports whether it is known to have no controlling terminal.
func (id ID) LacksTerminal() bool {
	status, ok := id.Status()
	return ok && status.TTY == ""
}

// Terminal is the device of its controlling terminal.
func (id ID) Terminal() string {
	status, _ := id.Status()
	return status.TTY
}
