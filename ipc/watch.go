package ipc

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// RepairDelay lets a temp cleaner finish before the spool is rebuilt.
	RepairDelay = 100 * time.Millisecond
	// RepairTime is when a file that has not come back was deleted on purpose.
	RepairTime = 5 * RepairDelay
)

// A watcher wakes one end of the spool. It lasts as long as its process, because
// closing one on macOS can close a descriptor twice.
type watcher struct {
	*fsnotify.Watcher
	spool   *Spool
	folders []string
	// damaged is set while the spool awaits a repair that nobody has needed yet.
	damaged atomic.Bool
}

// spare is a watcher whose folders could not be watched. It is used again, since none is ever closed.
var spare atomic.Pointer[fsnotify.Watcher]

func (s *Spool) watch(folders ...string) (_ *watcher, err error) {
	events := spare.Swap(nil)
	if events == nil {
		events, err = fsnotify.NewWatcher()
		if err != nil {
			return nil, fmt.Errorf("cannot watch the spool (%w): close some programs, or on Linux raise fs.inotify.max_user_instances", err)
		}
	}
	w := &watcher{Watcher: events, spool: s, folders: append(folders, "")}
	if err := w.attach(); err != nil {
		spare.Store(events)
		return nil, err
	}
	return w, nil
}

func (w *watcher) attach() error {
	return w.spool.create(func() error {
		for _, folder := range w.folders {
			if err := addWatch(w.Watcher, w.spool.path(folder)); err != nil {
				return fmt.Errorf("cannot watch %s: %w", w.spool.path(folder), err)
			}
		}
		return nil
	})
}

// rewatch watches the folders again if they were deleted.
func (w *watcher) rewatch() error {
	if !w.damaged.Swap(false) {
		return nil
	}
	err := w.attach()
	if err != nil {
		w.damaged.Store(true)
	}
	return err
}

// addWatch watches a folder in which temp files come and go. macOS watches
// each file, and fails if one goes while it looks.
func addWatch(w *fsnotify.Watcher, dir string) error {
	err := w.Add(dir)
	for try := 0; try < 5 && errors.Is(err, fs.ErrNotExist); try++ {
		err = w.Add(dir)
	}
	return err
}

// run calls changed with the id of each file that changes, and changedAll when
// events may have been missed: after an overflow, or damage to the spool. It
// leaves a deleted spool alone unless that is in use.
func (w *watcher) run(changed func(id string), changedAll func(), inUse func() bool) {
	var repair <-chan time.Time
	for {
		select {
		case event, ok := <-w.Events:
			if !ok {
				return
			}
			if id, ok := idOf(event.Name); ok {
				changed(id)
			} else if w.isDamage(event) {
				repair = time.After(RepairDelay)
			}
		case _, ok := <-w.Errors:
			if !ok {
				return
			}
			repair = time.After(RepairDelay)
		case <-repair:
			w.damaged.Store(true)
			if !inUse() {
				continue
			}
			if w.rewatch() != nil {
				repair = time.After(10 * RepairDelay)
			}
			changedAll()
		}
	}
}

func (w *watcher) isDamage(event fsnotify.Event) bool {
	if event.Has(fsnotify.Chmod) && event.Name == w.spool.path(servingLock) {
		return true // see askForRepair
	}
	atTop := event.Name == w.spool.Dir || filepath.Dir(event.Name) == w.spool.Dir
	return atTop && event.Has(fsnotify.Remove|fsnotify.Rename) && filepath.Ext(event.Name) != ".tmp"
}
