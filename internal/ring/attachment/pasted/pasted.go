// Package pasted keeps what the person pastes into replies, in one private
// folder where agents read it. The folder is outside the spool, so a draft's
// pictures outlast a temp cleaner.
package pasted

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

const (
	// life is how long a file stays that no history entry or draft holds.
	life = 24 * time.Hour
	// maxSuffix keeps a name within what file systems take, at four bytes a character.
	maxSuffix = 50
)

// Folder is where the files are.
func Folder() (string, error) {
	cache, err := config.CacheDir()
	return filepath.Join(cache, "pasted"), err
}

// Save keeps data under a new name that ends like the given one, and returns its path.
func Save(name string, data []byte) (string, error) {
	dir, err := Folder()
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	path := filepath.Join(dir, strings.ToLower(rand.Text()[:8])+"-"+safeSuffix(name))
	if err == nil {
		err = atomicfile.Write(path, data)
	}
	if err != nil {
		return "", fmt.Errorf("it cannot be saved: %w", err)
	}
	return path, nil
}

// safeSuffix makes a name safe in a path and in a shell, whoever chose it.
func safeSuffix(name string) string {
	end := []rune(name)
	end = end[max(0, len(end)-maxSuffix):]
	for i, r := range end {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && (r != '.' || i == len(end)-1) {
			end[i] = '-'
		}
	}
	return string(end)
}

// isCopy tells Ring's files from the person's own, which it must never touch.
func isCopy(f ring.File) bool {
	dir, err := Folder()
	return err == nil && f.Path == filepath.Join(dir, filepath.Base(f.Path))
}

// Open opens Ring's copy of a file, and nothing outside the folder.
func Open(f ring.File) (*os.File, error) {
	if !isCopy(f) {
		return nil, errors.New("it is not a file that was pasted")
	}
	return os.OpenInRoot(filepath.Split(f.Path))
}

// Remove deletes Ring's copies of files that were never sent.
func Remove(files ...ring.File) {
	for _, f := range files {
		if isCopy(f) {
			_ = os.Remove(f.Path) // or Sweep will
		}
	}
}

// Renew keeps files for another day.
func Renew(files []ring.File) { setModTime(files, time.Now()) }

// Release leaves files to the next Sweep, since their history entry has gone.
func Release(files []ring.File) { setModTime(files, time.Now().Add(-2*life)) }

func setModTime(files []ring.File, to time.Time) {
	for _, f := range files {
		if isCopy(f) {
			_ = os.Chtimes(f.Path, to, to) // it may have gone already
		}
	}
}

// All lists the files in the folder.
func All() (files []ring.File) {
	dir, _ := Folder()
	entries, _ := os.ReadDir(dir) // no folder, no files
	for _, entry := range entries {
		files = append(files, ring.File{Path: filepath.Join(dir, entry.Name())})
	}
	return files
}

// Sweep deletes the files that are over a day old and not among those held.
// It asks for those only if it has to.
func Sweep(held func() []ring.File) {
	old := map[string]ring.File{}
	for _, f := range All() {
		if info, err := os.Lstat(f.Path); err == nil && time.Since(info.ModTime()) > life {
			old[filepath.Base(f.Path)] = f
		}
	}
	if len(old) == 0 {
		return
	}
	for _, f := range held() {
		delete(old, filepath.Base(f.Path))
	}
	for _, f := range old {
		Remove(f)
	}
}
