package config

import (
	"os"
	"path/filepath"
	"runtime"
)

// This file says where Ring keeps its own files.
//
// On Windows they are all in %USERPROFILE%\.ring-mcp. AppData will not do: what
// a Store app such as Claude Desktop and its children create there, no other
// program can see.

const folderName = "ring-mcp"

// onWindows is a variable so that Windows' rule is tested on every system.
var onWindows = runtime.GOOS == "windows"

// DataDir is the folder for setup's receipts and its copy of the programs.
func DataDir() (string, error) { return folder(userDataDir) }

// CacheDir is the folder for the history, and for a spool that cannot be in the temp folder.
func CacheDir() (string, error) { return folder(os.UserCacheDir) }

// SettingsDir is the folder for the user's settings.
func SettingsDir() (string, error) { return folder(os.UserConfigDir) }

// SelfTestVariable names the scratch folder of the self-test that a process is part of.
const SelfTestVariable = "RING_SELF_TEST_DIR"

// SelfTestDir is that folder, which stands in for all the others. Outside a self-test it is empty.
func SelfTestDir() string { return os.Getenv(SelfTestVariable) }

func folder(elsewhere func() (string, error)) (string, error) {
	if dir := SelfTestDir(); dir != "" {
		return dir, nil
	}
	if !onWindows {
		dir, err := elsewhere()
		return filepath.Join(dir, folderName), err
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(home, "."+folderName)
	moveFromAppData(dir)
	return dir, nil
}

func userDataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// ResolveLinks follows the symlinks in path, and keeps it as it is where that fails,
// as it does through a Windows junction such as Scoop's "current".
func ResolveLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
