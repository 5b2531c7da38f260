package history

import (
	"os"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
)

// SweepFiles deletes the pasted files whose entry has gone, and after a day
// those that never had one. It keeps the files of the drafts that open returns.
func SweepFiles(open func() []ring.Draft) {
	pasted.Sweep(func() (held []ring.File) {
		// The drafts come first, since one that ends is in the history before it leaves the spool.
		for _, draft := range open() {
			held = append(held, draft.Files...)
		}
		entries, _ := List() // what cannot be read holds nothing
		for _, entry := range entries {
			held = append(held, entry.files()...)
		}
		return held
	})
}

func (e Entry) files() (files []ring.File) {
	for _, draft := range []*ring.Draft{e.Answer, e.Draft} {
		if draft != nil {
			files = append(files, draft.Files...)
		}
	}
	return files
}

// remove deletes an entry, and leaves its pasted files to the next sweep.
func remove(path string) {
	if entry, err := read(path); err == nil {
		pasted.Release(entry.files())
	}
	_ = os.Remove(path)
}
