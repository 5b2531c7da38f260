package config

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// State is what the person chose outside the settings file, such as a mute or a
// zoom. It outlasts the window, the daemon and the spool. Each choice has a file
// of its own, so that writers need no lock.
func stateFile(name string) (string, error) {
	dir, err := stateDir()
	return filepath.Join(dir, name+".json"), err
}

func stateDir() (string, error) {
	Inherit()
	dir, err := CacheDir()
	return filepath.Join(dir, "state"), err
}

// loadState leaves value as it is if nothing can be read.
func loadState[T any](name string, value *T) {
	path, err := stateFile(name)
	if err != nil {
		return
	}
	file, err := atomicfile.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	var read T
	if json.NewDecoder(file).Decode(&read) == nil {
		*value = read
	}
}

func saveState(name string, value any) error {
	path, err := stateFile(name)
	if err != nil {
		return err
	}
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}
