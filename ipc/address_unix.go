//go:build unix

package ipc

import (
	"net"
	"os"
	"sync"
	"time"
)

func (s *Spool) listen() (net.Listener, error) {
	return inFolder(s.Dir, func() (net.Listener, error) {
		listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: addressFile})
		if err != nil {
			return nil, err
		}
		listener.SetUnlinkOnClose(false)
		return listener, nil
	})
}

// Dial connects to the daemon. It leaves the process in the root folder.
func (s *Spool) Dial() (net.Conn, error) {
	if !s.isPrivate() {
		if err := s.create(s.checkFolders); err != nil {
			return nil, err
		}
	}
	conn, err := inFolder(s.Dir, func() (net.Conn, error) { return net.Dial("unix", addressFile) })
	if err != nil {
		s.askForRepair()
	}
	return conn, err
}

// askForRepair touches a file that the daemon watches, since on macOS it cannot
// watch its socket. Each touch puts the repair off, so they must be rare.
func (s *Spool) askForRepair() {
	path := s.path(servingLock)
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()).Abs() > RepairTime {
		_ = os.Chtimes(path, time.Now(), time.Now()) // the next Dial tries again
	}
}

var workingFolder sync.Mutex

// inFolder lets a socket go by a relative name, since its whole path may have
// only about 100 bytes.
func inFolder[T any](dir string, open func() (T, error)) (none T, err error) {
	workingFolder.Lock()
	defer workingFolder.Unlock()
	if err := os.Chdir(dir); err != nil {
		return none, err
	}
	defer func() { _ = os.Chdir("/") }()
	return open()
}
