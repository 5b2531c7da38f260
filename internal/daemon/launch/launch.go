// Package launch starts Ring's background programs: the daemon, a window and
// the phone's surface. They run in a neutral folder, get no client's secrets, and write to
// the spool's log.
package launch

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const (
	mainName   = "ring-mcp"
	windowName = "ring-mcp-ui"
	phoneName  = "ring-mcp-phone"

	// startLimit allows for a machine that is swapping, or a virus scanner.
	startLimit = 10 * time.Second
	// headStartLimit is how long a window gets to start the daemon.
	headStartLimit = time.Second
	// outsideLimit is how long a sandboxed process waits for another to start the daemon.
	outsideLimit = 500 * time.Millisecond
	startPoll    = 2 * time.Millisecond
)

// A Process is a program that was started.
type Process struct {
	// Ended gets how the process ended, once.
	Ended <-chan string
	Kill  func()
}

// Window starts a window on a display, as a child of this process.
func Window(spool *ipc.Spool, display ring.Display) (Process, error) {
	return child(spool, display, windowName)
}

// Phone is Window for the phone's surface.
func Phone(spool *ipc.Spool, display ring.Display) (Process, error) {
	return child(spool, display, phoneName)
}

func child(spool *ipc.Spool, display ring.Display, name string) (Process, error) {
	path, err := beside(name)
	if err != nil {
		return Process{}, err
	}
	return start(spool, display, startChild, path)
}

// Daemon returns once a daemon serves the spool, and starts one if none does.
func Daemon(spool *ipc.Spool, display ring.Display) error {
	if spool.Served() {
		return nil
	}
	if err := spool.CheckServable(); err != nil {
		if awaitServed(spool, Process{}, outsideLimit) == "" {
			return nil
		}
		return err
	}
	path, err := MainPath()
	if err != nil {
		return err
	}
	log := OpenLog(spool)
	process, err := start(spool, display, startDetached, path, "daemon")
	if err != nil {
		return err
	}
	if ended := awaitServed(spool, process, startLimit); ended != "" {
		return errors.New(log.Explain(ended))
	}
	return nil
}

// DaemonWithWindow is Daemon for a ring that is about to be shown. It starts
// the window first, which starts the daemon while it prepares to draw. If that
// fails, a daemon starts alone and finds out why.
func DaemonWithWindow(spool *ipc.Spool, display ring.Display) error {
	if path, err := WindowPath(); err == nil && !spool.Served() && spool.CheckServable() == nil {
		if process, err := start(spool, display, startDetached, path); err == nil {
			awaitServed(spool, process, headStartLimit)
		}
	}
	return Daemon(spool, display)
}

// awaitServed returns how the process ended, if it did so and no daemon serves.
func awaitServed(spool *ipc.Spool, process Process, limit time.Duration) (ended string) {
	overdue := time.After(limit)
	for !spool.Served() {
		if ended != "" {
			return ended
		}
		select {
		case ended = <-process.Ended:
		case <-overdue:
			ended = fmt.Sprintf("Ring's daemon did not start within %v", limit)
		case <-time.After(startPoll):
		}
	}
	return ""
}

func start(spool *ipc.Spool, display ring.Display, run func(*exec.Cmd) (*exec.Cmd, error), path string, args ...string) (Process, error) {
	// A file and not a pipe, which would break when this process exits.
	log, err := spool.AppendLog()
	if err != nil {
		return Process{}, err
	}
	defer log.Close()
	cmd := exec.Command(path, args...)
	cmd.Env = config.DesktopEnv(display, spool.Dir)
	cmd.Dir = neutralFolder()
	cmd.Stderr = log
	if cmd, err = run(cmd); err != nil {
		return Process{}, err
	}
	ended := make(chan string, 1)
	go func() {
		_ = cmd.Wait()
		if isStarter(cmd) && cmd.ProcessState.Success() {
			return
		}
		ended <- fmt.Sprintf("%s ended (%v)", strings.TrimSuffix(filepath.Base(path), exeSuffix), cmd.ProcessState)
	}()
	return Process{Ended: ended, Kill: func() { _ = cmd.Process.Kill() }}, nil
}

// WindowPath finds the window's program beside this one.
func WindowPath() (string, error) { return beside(windowName) }

// PhonePath finds the phone's.
func PhonePath() (string, error) { return beside(phoneName) }

// MainPath is this program, unless it is a surface or ring-mcp-setup.
func MainPath() (string, error) {
	self, err := realPath()
	if err != nil {
		return "", err
	}
	name := strings.TrimSuffix(filepath.Base(self), exeSuffix)
	if name == windowName || name == phoneName || name == "ring-mcp-setup" {
		name = mainName
	}
	return beside(name)
}

func beside(name string) (string, error) {
	self, err := realPath()
	if err != nil {
		return "", err
	}
	path := filepath.Join(filepath.Dir(self), name+exeSuffix)
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("%s is missing from %s: install Ring again, and restart the client if Ring was just upgraded", name, filepath.Dir(self))
	}
	return path, nil
}

func realPath() (string, error) {
	self, err := os.Executable()
	return config.ResolveLinks(self), err
}
