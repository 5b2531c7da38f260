// Package ipc is the spool: the folder through which askers (Outbox) and the
// one daemon (Inbox) exchange rings. The files are the truth, the watcher is
// only a wake-up, and a process is alive while it holds its lock.
package ipc

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// The spool's folders.
const (
	requests    = "requests"
	responses   = "responses"
	tabs        = "tabs"
	texts       = "texts"
	owners      = "owners"
	surfaces    = "surfaces"
	cancelled   = "cancelled"
	collected   = "collected"
	uncollected = "unclaimed"
	waiters     = "waiters"
	// attachments is made when a ring has some.
	attachments = "attachments"
	// hooks is made by the first hook.
	hooks = "hooks"
)

const (
	logFile = "daemon.log"
	// maxLog is the size past which the next program starts the log afresh.
	maxLog = 64 << 10
)

var (
	folders  = [...]string{"", requests, responses, tabs, texts, owners, surfaces, cancelled, collected, uncollected, waiters}
	topNames = [...]string{electionLock, servingLock, logFile, addressFile, leaseID + ".json", hooks, sandboxFolder, attachments}
)

var errNotOurs = errors.New("it is a link, of the wrong type, or another user's")

// A Spool is a private folder of rings.
type Spool struct {
	Dir string
	// isSandboxed is set for the one whose daemon may run in a sandbox.
	isSandboxed bool
}

// Open finds this user's spool, and makes it if need be.
func Open() (*Spool, error) {
	dir := config.SpoolDir()
	if dir == "" {
		dir = filepath.Join(os.TempDir(), "ring-mcp")
	}
	spool, err := openAt(dir)
	if !errors.Is(err, errNotOurs) {
		return spool, err
	}
	cache, cacheErr := config.CacheDir()
	if cacheErr != nil {
		return nil, errors.Join(err, cacheErr)
	}
	return openAt(filepath.Join(cache, "spool"))
}

func openAt(dir string) (*Spool, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	spool := &Spool{Dir: dir}
	return spool, spool.create(spool.checkFolders)
}

// LogPath is where the stderr of the daemon and its windows goes.
func (s *Spool) LogPath() string { return s.path(logFile) }

// AppendLog opens the log for a program that is about to start.
func (s *Spool) AppendLog() (log *os.File, err error) {
	flags := os.O_CREATE | os.O_WRONLY | os.O_APPEND
	if info, err := os.Stat(s.LogPath()); err == nil && info.Size() > maxLog {
		flags |= os.O_TRUNC
	}
	err = s.create(func() error {
		log, err = os.OpenFile(s.LogPath(), flags, 0o600)
		return err
	})
	return log, err
}

// HasRings reports whether any ring is waiting or was left by a daemon that died.
func (s *Spool) HasRings() bool { return len(s.list(requests)) > 0 || len(s.list(tabs)) > 0 }

func (s *Spool) path(name string) string { return filepath.Join(s.Dir, name) }

func (s *Spool) file(folder, id string) string { return filepath.Join(s.Dir, folder, id+".json") }

func idOf(path string) (id string, ok bool) { return strings.CutSuffix(filepath.Base(path), ".json") }

func (s *Spool) has(folder, id string) bool {
	_, err := os.Lstat(s.file(folder, id))
	return err == nil
}

// remove deletes a ring's files in the given order. What it fails to delete
// is left to the next daemon's sweep.
func (s *Spool) remove(id string, folders ...string) {
	for _, folder := range folders {
		if folder == attachments {
			s.removeCopies(id)
			continue
		}
		_ = atomicfile.Remove(s.file(folder, id))
		if folder == tabs {
			s.remove(id, texts)
		}
	}
}

func (s *Spool) list(folder string) (ids []string) {
	entries, _ := os.ReadDir(s.path(folder)) // a missing folder holds no rings
	for _, entry := range entries {
		if id, ok := idOf(entry.Name()); ok {
			ids = append(ids, id)
		}
	}
	return ids
}
