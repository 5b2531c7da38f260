package attention

import (
	"context"
	"path/filepath"
	"slices"
	"time"
)

const (
	// listRest is how long the list of terminals is kept.
	listRest = 5 * time.Second
	// pollInterval is for a system that does not tell of reads as they happen.
	pollInterval = 250 * time.Millisecond
	// maxReads is more than a sample needs to count.
	maxReads = 64
)

// devices knows when this user's terminals were read, and nothing of what was read.
// A device's access time tells, but Linux moves that only once in 8 s.
type devices struct {
	notifier
	paths  []string
	listed time.Time
}

func (d *devices) all(now time.Time) []string {
	if now.Sub(d.listed) >= listRest {
		d.paths, _ = filepath.Glob(devicePattern)
		d.listed = now
	}
	return slices.Clone(d.paths)
}

func (d *devices) lastRead(paths []string) (last time.Time) {
	for _, path := range paths {
		last = latest(last, d.readOf(path))
	}
	return last
}

// watch tells of each read of one terminal.
func (d *devices) watch(ctx context.Context, path string) <-chan struct{} {
	reads := make(chan struct{}, maxReads)
	tell := func() {
		select {
		case reads <- struct{}{}:
		default:
		}
	}
	if path != "" && !d.notify(ctx, path, tell) {
		go poll(ctx, path, tell)
	}
	return reads
}

func poll(ctx context.Context, path string, tell func()) {
	for last := accessTime(path); ctx.Err() == nil; time.Sleep(pollInterval) {
		if now := accessTime(path); now.After(last) {
			last = now
			tell()
		}
	}
}
