// Package phonepage holds the static page that is the phone's window.
package phonepage

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

// Mark is in the index of every version of the page.
const Mark = `<meta name="generator" content="ring-mcp">`

//go:embed site
var site embed.FS

// Files yields each file's name and content.
func Files() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		entries, _ := site.ReadDir("site") // they are in the program
		for _, entry := range entries {
			content, _ := site.ReadFile("site/" + entry.Name())
			if !yield(entry.Name(), content) {
				return
			}
		}
	}
}

// Write puts the page in a folder. It replaces no file unless an earlier version of the page is there.
func Write(dir string) error {
	index, _ := os.ReadFile(filepath.Join(dir, "index.html")) // a missing one has no mark
	for name := range Files() {
		_, err := os.Lstat(filepath.Join(dir, name))
		if err == nil && !bytes.Contains(index, []byte(Mark)) {
			return fmt.Errorf("%s has a file %s that is not Ring's: name an empty folder", dir, name)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, content := range Files() {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
