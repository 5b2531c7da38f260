package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// stagePattern names the folder in which a file is written before it is
// renamed, so that what a killed process left can be told from users' files.
const stagePattern = ".ring-mcp-*.tmp"

// Replace writes a file that must outlast a crash or a power cut. A symlink
// stays and its target changes. The file keeps its mode and owner; a new one
// is private.
func Replace(path string, data []byte) error {
	target, err := resolveLinks(path)
	if err != nil {
		return err
	}
	return WriteLike(target, data, target)
}

// WriteLike durably writes path with the mode and owner of the file model.
func WriteLike(path string, data []byte, model string) error {
	dir := filepath.Dir(path)
	if err := MkdirAll(dir); err != nil {
		return err
	}
	sweepStages(dir)
	stage, err := os.MkdirTemp(dir, stagePattern)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	return commit(stage, path, data, model)
}

// MkdirAll makes private folders. Under sudo they go to the owner of the
// folder they are made in, not to root.
func MkdirAll(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := MkdirAll(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return inheritOwner(dir, filepath.Dir(dir))
}

// resolveLinks resolves symlinks, also one whose target does not exist yet.
func resolveLinks(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return target, err
	}
	link, _ := os.Readlink(path)
	if link == "" {
		return path, nil
	}
	if !filepath.IsAbs(link) {
		dir, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil { // as through a Windows junction
			dir = filepath.Dir(path)
		}
		link = filepath.Join(dir, link)
	}
	return resolveLinks(link)
}

// sweepStages removes abandoned stages. A young one may belong to a live writer.
func sweepStages(dir string) {
	stages, _ := fs.Glob(os.DirFS(dir), stagePattern)
	for _, name := range stages {
		stage := filepath.Join(dir, name)
		if info, err := os.Lstat(stage); err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = os.RemoveAll(stage)
		}
	}
}
