package hook

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/ipc"
)

// stateLife is how long the state of a session that reported no end is kept.
const stateLife = 7 * 24 * time.Hour

// A state is one session's folder in the spool. It holds marks and waiters.
type state struct {
	spool        *ipc.Spool
	session, dir string
}

func openState(session string) (state, error) {
	spool, err := ipc.Open()
	if err != nil {
		return state{}, err
	}
	s := state{spool: spool, session: session}
	s.dir = filepath.Join(spool.Dir, ipc.HooksFolder, s.digest(""))
	return s, nil
}

// digest makes a file name that does not reveal its text.
func (s state) digest(text string) string {
	sum := sha256.Sum256([]byte(s.session + "\x00" + text))
	return hex.EncodeToString(sum[:8])
}

func (s state) path(name string) string { return filepath.Join(s.dir, name) }

// create makes an empty file, and with a session's first one deletes expired sessions.
func (s state) create(name string) error {
	err := os.WriteFile(s.path(name), nil, 0o600)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if _, err := ipc.Open(); err != nil { // which checks a spool that had to be made anew
		return err
	}
	sweep(filepath.Dir(s.dir))
	return errors.Join(os.MkdirAll(s.dir, 0o700), os.WriteFile(s.path(name), nil, 0o600))
}

// clear empties the folder at the session's end. It keeps the files of withdrawn
// waiters, which remove their own, and of rings whose answers a resumed session is to get.
func (s state) clear() {
	s.cancelNotice()
	s.withdraw()
	kept := s.uncollected()
	for _, name := range s.files("", "") {
		isAnswer := slices.Contains(kept, strings.TrimPrefix(name, leftOpen)) || strings.HasPrefix(name, withPrompt)
		if !isAnswer && !strings.Contains(name, withdrawn) {
			s.remove(name)
		}
	}
	_ = os.Remove(s.dir) // if it is not empty yet, it is swept later
}

func (s state) cancelNotice() {
	if id, err := os.ReadFile(s.path(string(notice))); err == nil {
		s.cancel(string(id))
		s.unset(notice)
	}
}

func sweep(dir string) {
	sessions, _ := os.ReadDir(dir) // a missing folder needs no sweeping
	for _, session := range sessions {
		if info, err := session.Info(); err == nil && time.Since(info.ModTime()) > stateLife {
			_ = os.RemoveAll(filepath.Join(dir, session.Name()))
		}
	}
}

// A mark is a file whose time says when something last happened.
type mark string

const (
	typed    mark = "typed"    // the user sent a prompt, and has not been rung since
	woken    mark = "woken"    // something else started a turn
	rang     mark = "rang"     // the user saw the agent's own ring
	notice   mark = "notice"   // a tab was left open; the file holds its id
	stops    mark = "stops"    // a turn ended; the file's size counts its ends in a row
	answered mark = "answered" // the user answered the last prompt in Ring
	declined mark = "declined" // the user left a prompt to the terminal before the client reported it
)

func (s state) set(m mark) error {
	s.unset(m) // not every system dates an empty file anew when it is truncated
	return s.create(string(m))
}

func (s state) unset(marks ...mark) {
	for _, m := range marks {
		_ = os.Remove(s.path(string(m)))
	}
}

// since returns the age of the first of the marks that is set.
func (s state) since(marks ...mark) (age time.Duration, ok bool) {
	for _, m := range marks {
		if info, err := os.Stat(s.path(string(m))); err == nil {
			return max(time.Since(info.ModTime()), 0), true
		}
	}
	return 0, false
}

// count adds one to a mark's count and returns what it was before.
func (s state) count(m mark) (before int, err error) {
	if info, err := os.Stat(s.path(string(m))); err == nil {
		before = int(info.Size())
	}
	return before, errors.Join(s.create(string(m)), os.Truncate(s.path(string(m)), int64(before+1)))
}

// take unsets a mark and reports whether it was set.
func (s state) take(m mark) bool { return os.Remove(s.path(string(m))) == nil }
