// Package atomicfile replaces a file so that readers see the old content or
// the new, never a part.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const tempPattern = ".*.tmp"

// Write replaces path with a private file. It does not wait for the disk, as
// renameio would: that suits files which need not outlast a power cut.
func Write(path string, data []byte) error { return WriteIf(path, data, func() error { return nil }) }

// WriteIf is Write with a last check, made once the temp file exists. If
// Interrupt runs at any time after that check, either it finds path replaced or the write fails.
func WriteIf(path string, data []byte, check func() error) error {
	temp, err := os.CreateTemp(filepath.Dir(path), tempPattern)
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	err = errors.Join(err, temp.Close())
	if err == nil {
		err = check()
	}
	if err == nil {
		err = retryWhileBusy(func() error { return os.Rename(temp.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// Interrupt makes the writes that are under way in a folder fail.
func Interrupt(dir string) {
	temps, _ := fs.Glob(os.DirFS(dir), tempPattern) // a missing folder has none
	for _, name := range temps {
		_ = Remove(filepath.Join(dir, name))
	}
}

// Remove deletes a file that another process may be reading.
func Remove(path string) error {
	return retryWhileBusy(func() error { return os.Remove(path) })
}

// Open opens a file that another process may be replacing.
func Open(path string) (file *os.File, err error) {
	err = retryWhileBusy(func() error {
		file, err = os.Open(path)
		return err
	})
	return file, err
}
