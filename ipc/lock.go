package ipc

import (
	"os"

	"github.com/gofrs/flock"
)

// A lock is held by path, so it is taken again if its file is deleted.
type lock struct {
	path string
	held *flock.Flock
}

// take waits for the lock. Others hold it only for the moment of a probe.
func (l *lock) take() error {
	_, err := l.acquire(func(file *flock.Flock) (bool, error) { return true, file.Lock() })
	return err
}

func (l *lock) try() (bool, error) { return l.acquire((*flock.Flock).TryLock) }

func (l *lock) acquire(grab func(*flock.Flock) (bool, error)) (bool, error) {
	for !l.isIntact() {
		file := flock.New(l.path)
		if ok, err := grab(file); !ok || err != nil {
			return false, err
		}
		l.release()
		l.held = file
	}
	return true, nil
}

func (l *lock) isIntact() bool {
	if l.held == nil {
		return false
	}
	held, heldErr := l.held.Stat()
	named, namedErr := os.Stat(l.path)
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}

func (l *lock) release() {
	if l.held != nil {
		_ = l.held.Unlock()
		l.held = nil
	}
}

func probe(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_RDONLY)) }

func isHeld(path string) bool {
	file := probe(path)
	defer file.Close()
	free, err := file.TryRLock()
	return err == nil && !free
}

// awaitRelease blocks, at no cost in CPU, until nobody holds the lock.
func awaitRelease(path string) {
	for isHeld(path) {
		file := probe(path)
		if file.RLock() != nil {
			return
		}
		_ = file.Close()
	}
}
