//go:build unix

package desktop

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// startingEnv is the environment before Prepare and Connect change it for Gio's sake.
var startingEnv = os.Environ()

func browse(address string) error {
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "/usr/bin/open"
	}
	cmd := exec.Command(opener, address)
	cmd.Env = startingEnv
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // the browser outlives the window
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // the opener may run as long as the browser
	return nil
}
