package ipc

import (
	"errors"
	"io/fs"
	"time"

	"github.com/fsnotify/fsnotify"
)

const pollInterval = time.Second

// A FolderWatcher waits for changes in the folders that it is given. It is never closed, because
// on macOS that can close a descriptor twice.
type FolderWatcher struct {
	events *fsnotify.Watcher
	// Polls is set if the system has no watch to spare, as when editors have
	// used up inotify's. A hook that gave up then would not ring at all.
	Polls bool
}

// Watch starts to watch dir, and is called again if dir was made anew.
func (w *FolderWatcher) Watch(dir string) {
	if w.events == nil {
		w.events, _ = fsnotify.NewWatcher() // nil on failure
	}
	if w.events == nil {
		w.Polls = true
		return
	}
	err := addWatch(w.events, dir)
	w.Polls = w.Polls || err != nil && !errors.Is(err, fs.ErrNotExist)
}

// Wait returns once the folder may have changed.
func (w *FolderWatcher) Wait() {
	if w.Polls {
		time.Sleep(pollInterval)
		return
	}
	select {
	case <-w.events.Events:
	case <-w.events.Errors: //nolint:errcheck // events may have been lost
	}
}
