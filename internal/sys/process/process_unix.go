//go:build unix

package process

import "syscall"

// Detached are the attributes of a child that signals to its parent's group must not reach.
func Detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// Parent is zero if the process has ended.
func (id ID) Parent() ID {
	status, _ := id.Status()
	return status.Parent
}
