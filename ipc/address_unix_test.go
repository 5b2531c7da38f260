//go:build unix

package ipc

import (
	"os"
	"testing"
)

func TestASurfaceBringsBackASocketWhoseLossWasNotSeen(t *testing.T) {
	spool := newSpool(t)
	drop(t, spool, "a", hi)
	d := serve(t, spool)
	// As on macOS, no event tells of it.
	must(t, d.watcher.Remove(spool.Dir))
	must(t, os.Remove(spool.path(addressFile)))
	must(t, addWatch(d.watcher.Watcher, spool.Dir))
	awaitConnection(t, d)
}

func TestTheDaemonReplacesASocketThatAnotherLeft(t *testing.T) {
	spool := newSpool(t)
	drop(t, spool, "a", hi)
	d := serve(t, spool)
	must(t, os.Remove(spool.path(addressFile)))
	if other, err := spool.listen(); err == nil { // else the daemon was quicker
		must(t, other.Close())
	}
	awaitConnection(t, d)
}
