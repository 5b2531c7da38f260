package atomicfile

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// commit does by hand what renameio does not offer on Windows.
func commit(stage, path string, data []byte, model string) error {
	file, err := os.Create(filepath.Join(stage, filepath.Base(path)))
	if err != nil {
		return err
	}
	err = copyAccess(file.Name(), model)
	if err == nil {
		_, err = file.Write(data)
	}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return retryWhileBusy(func() error { return os.Rename(file.Name(), path) })
}

// copyAccess carries over an access list that was set apart from the folder's.
// Otherwise the new file inherits what the model did.
func copyAccess(path, model string) error {
	security, _ := windows.GetNamedSecurityInfo(model, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if security == nil {
		return nil // no model yet, or a file system without access lists
	}
	control, _, err := security.Control()
	if err != nil || control&windows.SE_DACL_PROTECTED == 0 {
		return err
	}
	list, _, err := security.DACL()
	if err != nil {
		return err
	}
	const protectedList = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, protectedList, nil, nil, list, nil)
}

func inheritOwner(_, _ string) error { return nil }

// Install puts a program at path, even while an older one runs from there.
// Windows lets a running program be moved but not replaced, so the old one
// waits in a stage folder for a later sweep.
func Install(path string, program []byte) error {
	err := WriteLike(path, program, path)
	if err == nil {
		return nil
	}
	stage, stageErr := os.MkdirTemp(filepath.Dir(path), stagePattern)
	if stageErr != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	aside := filepath.Join(stage, filepath.Base(path))
	if os.Rename(path, aside) != nil {
		return err
	}
	if err := WriteLike(path, program, aside); err != nil {
		return errors.Join(err, os.Rename(aside, path))
	}
	return nil
}
