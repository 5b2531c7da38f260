package ipc

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"
)

// create runs something that makes a file. If a folder is missing, as after a
// temp cleaner, it makes the folders and tries again.
func (s *Spool) create(do func() error) error {
	if s.isPrivate() { // then nobody else can have replaced a folder in it
		if err := do(); !isMissingFolder(err) {
			return err
		}
	}
	for start := time.Now(); ; time.Sleep(time.Since(start)) {
		err := s.checkFolders()
		if err == nil {
			err = do()
		}
		if !isMissingFolder(err) || time.Since(start) > 2*RepairTime {
			return err
		}
	}
}

// isMissingFolder counts ErrExist, which MkdirAll returns if a folder goes while another process makes it.
func isMissingFolder(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist)
}

func (s *Spool) isPrivate() bool {
	info, err := os.Lstat(s.Dir)
	return err == nil && info.IsDir() && isOurs(info) && !isShared(info)
}

// checkFolders makes any folder that is missing, and checks that none was
// replaced by someone else's.
func (s *Spool) checkFolders() error {
	err := s.checkUnshared()
	for _, folder := range folders {
		if err == nil {
			err = ensurePrivate(s.path(folder))
		}
	}
	if err != nil {
		return fmt.Errorf("the spool %s is not usable (%w): fix that, or set RING_SPOOL_DIR to a folder for Ring alone", s.Dir, err)
	}
	return nil
}

func ensurePrivate(dir string) error {
	info, err := os.Lstat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
		info, err = os.Lstat(dir)
	}
	switch {
	case err != nil:
		return err
	case !info.IsDir() || !isOurs(info):
		return errNotOurs
	case isShared(info):
		return os.Chmod(dir, 0o700)
	}
	return nil
}

// checkUnshared keeps Ring from making a folder such as /tmp private.
func (s *Spool) checkUnshared() error {
	if info, err := os.Lstat(s.Dir); err != nil || !isOurs(info) || !info.IsDir() || !isShared(info) {
		return nil
	}
	entries, err := os.ReadDir(s.Dir)
	for _, entry := range entries {
		if !slices.Contains(folders[:], entry.Name()) && !slices.Contains(topNames[:], entry.Name()) {
			return fmt.Errorf("other users can open it, and it holds %s, which is not Ring's", entry.Name())
		}
	}
	return err
}
