package config

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// driverPause is how long a crash keeps windows from the graphics driver.
const driverPause = 24 * time.Hour

// A DriverMark is a file that a process keeps locked while it has a graphics driver
// loaded. So one that nobody holds was left by a crash. It is safe for concurrent use.
type DriverMark struct {
	mu   sync.Mutex
	lock *flock.Flock
}

func driverMarkPath() (string, error) {
	dir, err := stateDir()
	return filepath.Join(dir, "driver.lock"), err
}

// Set must succeed before the driver is loaded, or a faulty one would crash every window.
func (m *DriverMark) Set() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	path, err := driverMarkPath()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil && m.lock == nil {
		m.lock = flock.New(path)
		err = m.lock.RLock()
	}
	if err == nil {
		err = os.WriteFile(path, nil, 0o600) // for its time
	}
	if err != nil {
		return fmt.Errorf("a crash of the graphics driver could not be noted: %w", err)
	}
	return nil
}

// Remove is for a process that is about to exit. Any later Set blocks.
func (m *DriverMark) Remove() {
	m.mu.Lock()
	if m.lock != nil {
		_ = os.Remove(m.lock.Path())
	}
}

// DriverHasCrashed reports whether a process has lately died with its DriverMark set.
func DriverHasCrashed() bool {
	path, _ := driverMarkPath()
	if info, err := os.Stat(path); err != nil || time.Since(info.ModTime()).Abs() > driverPause {
		return false
	}
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	isFree, _ := lock.TryLock()
	return isFree
}
