package session

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const (
	recordFile, lockFile = "session.json", "session.lock"
	// life is how long the record of a session that reported no end is kept.
	life = 7 * 24 * time.Hour
)

// A Session is a record's place in the spool. Its folder exists only while the record holds something.
type Session struct {
	Spool   *ipc.Spool
	Dir, id string
}

// Open takes the client's id for the session.
func Open(id string) (Session, error) {
	spool, err := ipc.Open()
	if err != nil {
		return Session{}, err
	}
	return sessionIn(spool, id), nil
}

func sessionIn(spool *ipc.Spool, id string) Session {
	return Session{spool, filepath.Join(spool.HooksFolder(), digest(id, "")), id}
}

func (s Session) path(name string) string { return filepath.Join(s.Dir, name) }

// Read needs no lock, since the file is replaced whole. A record that is broken counts as empty.
func (s Session) Read() (r Record, err error) {
	file, err := atomicfile.Open(s.path(recordFile))
	if err == nil {
		defer file.Close()
		if json.NewDecoder(file).Decode(&r) != nil {
			r = Record{}
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return r, err
	}
	return r, nil
}

// Update changes the record under its lock. It tries change out first, since
// most tool calls change nothing, and then need neither lock nor write.
func (s Session) Update(change func(*Record)) error {
	before, err := s.Read()
	s.readMarks(&before)
	after := before.clone()
	if change(&after); err != nil || reflect.DeepEqual(before, after) {
		return err
	}
	release, err := s.lock()
	if err != nil {
		return err
	}
	defer release()
	if after, err = s.Read(); err != nil {
		return err
	}
	marks := s.readMarks(&after)
	change(&after)
	return s.write(after, marks)
}

// lock makes the folder if need be, and with a new one deletes expired sessions.
func (s Session) lock() (release func(), err error) {
	for range 100 { // another hook may delete the folder at any time
		if release, err = ipc.Lock(s.path(lockFile)); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		if _, err := ipc.Open(); err != nil { // which checks a spool that had to be made anew
			return nil, err
		}
		sweep(filepath.Dir(s.Dir))
		_ = os.MkdirAll(s.Dir, 0o700) // the lock reports a failure
	}
	return release, err
}

func (s Session) write(r Record, marks []string) (err error) {
	if data, _ := json.Marshal(r); string(data) != "{}" { // it holds only text, numbers and times
		err = atomicfile.Write(s.path(recordFile), data)
	} else {
		marks = append(marks, recordFile)
		// On Windows, these two are left to the sweep.
		defer os.Remove(s.Dir)
		defer os.Remove(s.path(lockFile))
	}
	for _, name := range marks {
		if err == nil {
			_ = atomicfile.Remove(s.path(name))
		}
	}
	return err
}

func sweep(dir string) {
	entries, _ := os.ReadDir(dir) // a missing folder needs no sweeping
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > life {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}
