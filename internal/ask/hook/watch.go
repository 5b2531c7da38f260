package hook

import (
	"errors"
	"io/fs"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/ring-mcp/ring-mcp/ipc"
)

const pollInterval = time.Second

// A watcher waits for changes in a folder. It is never closed, because on macOS
// that can close a descriptor twice.
type watcher struct {
	events *fsnotify.Watcher
	// polls is set if the system has no watch to spare, as when editors have
	// used up inotify's. A hook that gave up then would not ring at all.
	polls bool
}

// watch starts to watch dir, and is called again if dir was made anew.
func (w *watcher) watch(dir string) {
	if w.events == nil {
		w.events, _ = fsnotify.NewWatcher() // nil on failure
	}
	if w.events == nil {
		w.polls = true
		return
	}
	err := ipc.AddWatch(w.events, dir)
	w.polls = err != nil && !errors.Is(err, fs.ErrNotExist)
}

// wait returns once the folder may have changed.
func (w *watcher) wait() {
	if w.polls {
		time.Sleep(pollInterval)
		return
	}
	select {
	case <-w.events.Events:
	case <-w.events.Errors: //nolint:errcheck // events may have been lost
	}
}
