//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

func commit(stage, path string, data []byte, model string) error {
	file, err := renameio.TempFile(stage, path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	info, err := os.Stat(model)
	switch {
	case err == nil:
		err = errors.Join(copyOwner(file.Name(), info), file.Chmod(info.Mode().Perm()))
	case errors.Is(err, fs.ErrNotExist):
		err = inheritOwner(file.Name(), filepath.Dir(path))
	}
	if err != nil {
		return err
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

func inheritOwner(path, dir string) error {
	info, err := os.Stat(dir)
	if err != nil || os.Geteuid() != 0 {
		return err
	}
	return copyOwner(path, info)
}

func copyOwner(path string, model fs.FileInfo) error {
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	have, _ := info.Sys().(*syscall.Stat_t)
	want, _ := model.Sys().(*syscall.Stat_t)
	if have.Uid == want.Uid && have.Gid == want.Gid {
		return nil
	}
	return os.Lchown(path, int(want.Uid), int(want.Gid))
}

// Install puts a program at path, even while an older one runs from there.
func Install(path string, program []byte) error {
	if err := MkdirAll(filepath.Dir(path)); err != nil {
		return err
	}
	return renameio.WriteFile(path, program, 0o755, renameio.WithTempDir(filepath.Dir(path)))
}
