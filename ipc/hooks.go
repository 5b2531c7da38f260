package ipc

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"
)

// HooksFolder holds a folder for each session that has hooks, and the marks of MarkSeen.
func (s *Spool) HooksFolder() string { return s.path(hooks) }

// MarkSeen says whether the person answered or dismissed the ring of a call with those
// arguments. Its result names no ring, and its response has gone when a hook runs.
func (s *Spool) MarkSeen(arguments []byte, seen bool) {
	if !seen {
		s.TakeSeen(arguments) // an earlier call's, which no hook took
		return
	}
	_ = os.WriteFile(s.seenPath(arguments), nil, 0o600) // without the folder, no hooks run
}

// TakeSeen removes that mark, and reports whether it was there.
func (s *Spool) TakeSeen(arguments []byte) bool { return os.Remove(s.seenPath(arguments)) == nil }

// seenPath goes by what a client passes on unchanged: the title of ring, or the id of ring_wait.
func (s *Spool) seenPath(arguments []byte) string {
	sum := sha256.Sum256([]byte(gjson.GetBytes(arguments, "title").String() + gjson.GetBytes(arguments, "id").String()))
	return filepath.Join(s.HooksFolder(), fmt.Sprintf("seen-%x", sum[:8]))
}

// Lock waits for the lock at path. Its holder may delete the file.
func Lock(path string) (release func(), err error) {
	l := &lock{path: path}
	if err := l.take(); err != nil {
		l.release() // of a deleted file, on which others may still wait
		return nil, err
	}
	return l.release, nil
}
