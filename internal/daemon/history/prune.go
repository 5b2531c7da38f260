package history

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// pruneEvery spreads the cost of pruning over a burst of rings, as from Dismiss all.
const pruneEvery = 32

var recorded atomic.Int64

func pruneSometimes(dir string) {
	if recorded.Add(1)%pruneEvery == 1 {
		_, _ = prune(dir, time.Now()) // List reports what goes wrong here
	}
}

// prune enforces the limits and returns the paths that are left, newest first.
func prune(dir string, now time.Time) (kept []string, err error) {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	// Drafts have limits of their own, so that no number of other rings pushes one out.
	var drafts, others usage
	for _, file := range slices.Backward(files) {
		stamp, _, _ := strings.Cut(file.Name(), "-")
		ended, nameErr := time.Parse(nameLayout, stamp)
		info, statErr := file.Info()
		if nameErr != nil || statErr != nil {
			continue
		}
		path := filepath.Join(dir, file.Name())
		age := now.Sub(ended)
		base, hasDraft := strings.CutSuffix(path, draftSuffix)
		used := &others
		if hasDraft && age <= draftLife {
			used = &drafts
		}
		if !used.add(info.Size()) || age > entryLife {
			remove(path)
			continue
		}
		if hasDraft && age > draftLife {
			dropDraft(path)
			path = base + plainSuffix
		}
		kept = append(kept, path)
	}
	return kept, err
}

type usage struct{ entries, bytes int64 }

// add counts an entry, and reports whether it is within the limits.
func (u *usage) add(size int64) bool {
	u.entries++
	u.bytes += size
	return u.entries <= maxEntries && u.bytes <= maxBytes
}

// dropDraft deletes the draft even if the rest of its entry cannot be saved.
func dropDraft(path string) {
	if entry, err := read(path); err == nil {
		entry.Draft = nil
		_ = write(filepath.Dir(path), entry)
	}
	remove(path)
}
