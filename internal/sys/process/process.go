// Package process looks at the processes around this one. What cannot be read
// comes back empty.
package process

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An ID names a running process.
type ID int

// Caller returns the program that started this one, looking past any shells
// and any other process of this program.
func Caller() ID {
	id := ID(os.Getppid())
	for id.isLauncher() {
		id = id.Parent()
	}
	return id
}

func (id ID) isLauncher() bool {
	args := id.Args()
	if len(args) == 0 {
		return false
	}
	launchers := []string{"sh", "bash", "dash", "zsh", "fish", "pwsh", "powershell", "cmd", programName(os.Args[0])}
	return slices.Contains(launchers, programName(args[0]))
}

func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}
