package config

import (
	"os"
	"path/filepath"
)

// The switch is a file and not a variable, so that it holds for every client.
func historySwitch() (string, error) {
	dir, err := SettingsDir()
	return filepath.Join(dir, "history-off"), err
}

// IsHistoryOff reports whether the user has turned the history off.
func IsHistoryOff() bool {
	path, err := historySwitch()
	if err == nil {
		_, err = os.Stat(path)
	}
	return err == nil
}

// SetHistoryOff turns the history off, or on again.
func SetHistoryOff(off bool) error {
	path, err := historySwitch()
	if err != nil {
		return err
	}
	if !off {
		return os.RemoveAll(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, nil, 0o600)
}
