package config

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// movedFiles matches the files that are moved. The copy of the programs is not among
// them, since clients' configs name its path.
var movedFiles = []string{"added/*", "history/*.json", "history-off"}

// FormerDirs lists the folders under AppData in which an earlier Ring kept its
// files on Windows, those private to Claude Desktop included.
func FormerDirs() (dirs []string) {
	if !onWindows {
		return nil
	}
	local := os.Getenv("LOCALAPPDATA")
	dirs = append(dirs, matches(local, folderName)...)
	dirs = append(dirs, matches(os.Getenv("APPDATA"), folderName)...)
	return append(dirs, matches(local, "Packages/Claude_*/LocalCache/*/"+folderName)...)
}

// matches takes root as it is, whatever characters the user's name has.
func matches(root, pattern string) (paths []string) {
	found, _ := fs.Glob(os.DirFS(root), pattern) // an unset root has none
	for _, path := range found {
		paths = append(paths, filepath.Join(root, path))
	}
	return paths
}

// nothingToMove keeps each read of a setting from searching AppData again.
var nothingToMove sync.Map

// moveFromAppData works file by file, so that it can be interrupted, or run by
// two processes at once. A file that cannot be moved stays for the next time.
func moveFromAppData(dir string) {
	if _, ok := nothingToMove.Load(dir); ok {
		return
	}
	formers := FormerDirs()
	if len(formers) == 0 {
		nothingToMove.Store(dir, true)
	}
	for _, former := range formers {
		for _, pattern := range movedFiles {
			for _, path := range matches(former, pattern) {
				if move(path, dir+path[len(former):]) == nil {
					_ = os.Remove(filepath.Dir(path)) // it goes only if it is empty
				}
			}
		}
		_ = os.Remove(former)
	}
}

// move keeps the newer of two files with one name.
func move(from, to string) error {
	source, err := os.Stat(from)
	if err != nil {
		return err
	}
	if target, err := os.Stat(to); err == nil && !target.ModTime().Before(source.ModTime()) {
		return os.Remove(from)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	if os.Rename(from, to) == nil {
		return nil
	}
	// AppData may be on another drive, or a network share.
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := atomicfile.Replace(to, data); err != nil {
		return err
	}
	return os.Remove(from)
}
