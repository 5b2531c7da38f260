//go:build unix

package config

import (
	"os"
	"path/filepath"
)

// darwinDefaults gives all of a Mac's shells one spool, and so one window, even
// if they have a TMPDIR of their own. A spool that is already in that TMPDIR is
// kept, since a script that rings by files makes it there.
func darwinDefaults(askUserTemp func() string) map[string]string {
	own := os.Getenv("TMPDIR")
	isUsual, _ := filepath.Match("/var/folders/*/*/T", filepath.Clean(own))
	if isSet("TMPDIR") && (isUsual || isSet(spoolDirVariable) || hasSpool(os.TempDir())) {
		return nil
	}
	userTemp := askUserTemp()
	if userTemp == "" {
		return nil
	}
	if !isSet("TMPDIR") {
		return map[string]string{"TMPDIR": userTemp}
	}
	return map[string]string{spoolDirVariable: filepath.Join(userTemp, "ring-mcp")}
}

func hasSpool(temp string) bool {
	_, err := os.Stat(filepath.Join(temp, "ring-mcp", "requests"))
	return err == nil
}
