package probe

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// A Role is a kind of background program, and its folder in the self-test's.
type Role string

// The roles.
const (
	Daemon Role = "daemon"
	Window Role = "window"
)

// bellFile is there once an audio device has taken the bell.
const bellFile = "bell"

// ownLock is kept from the garbage collector, which would close it.
var ownLock *flock.Flock

// SignIn does nothing outside a self-test. In one, it holds a lock named after
// the process's id, by which the test tells it from the person's own Ring.
func SignIn(role Role) {
	dir := config.SelfTestDir()
	if dir == "" {
		return
	}
	ownLock = flock.New(filepath.Join(dir, string(role), strconv.Itoa(os.Getpid())))
	if err := ownLock.Lock(); err != nil {
		fmt.Fprintln(os.Stderr, "the self-test has ended:", err)
		os.Exit(1)
	}
}

// Running returns the ids of the processes that have signed in and are alive.
func Running(dir string, role Role) (pids []int) {
	dir = filepath.Join(dir, string(role))
	entries, _ := os.ReadDir(dir) // a missing folder holds no locks
	for _, entry := range entries {
		lock := flock.New(filepath.Join(dir, entry.Name()))
		isFree, lockErr := lock.TryRLock()
		_ = lock.Close()
		if pid, err := strconv.Atoi(entry.Name()); err == nil && lockErr == nil && !isFree {
			pids = append(pids, pid)
		}
	}
	return pids
}

// NoteBell tells the self-test that an audio device has taken the bell.
func NoteBell() { _ = os.WriteFile(filepath.Join(config.SelfTestDir(), bellFile), nil, 0o600) }

// BellWasTaken reports whether a window has called NoteBell.
func BellWasTaken(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, bellFile))
	return err == nil
}
