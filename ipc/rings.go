package ipc

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// Post writes a request. The caller then looks for the daemon, in that order.
// The content of its attachments moves into the spool.
func (s *Spool) Post(id string, request ring.Request) error {
	request.Version = ring.FormatVersion
	if err := s.writeCopies(id, request.Attachments); err != nil {
		return err
	}
	if err := s.write(s.file(requests, id), request); err != nil {
		return err
	}
	s.remove(id, cancelled)
	return nil
}

// Cancel says that the asker has stopped waiting. With a draft, an answer may still come. The request
// is moved, since the daemon would take a deleted one for a temp cleaner's work at first.
func (s *Spool) Cancel(id string) {
	if os.Rename(s.file(requests, id), s.file(cancelled, id)) != nil {
		s.remove(id, requests)
	}
}

// Withdraw deletes the files of a ring whose owner is about to close, except the
// tab: the daemon moves its draft to the history.
func (s *Spool) Withdraw(id string) { s.remove(id, requests, cancelled, responses, attachments) }

// Forget deletes all of a ring's files.
func (s *Spool) Forget(id string) {
	s.remove(id, requests, tabs, cancelled, responses, uncollected, collected, attachments)
}

// MarkCollected notes that an outcome has been passed on. It stays readable.
func (s *Spool) MarkCollected(id string) {
	_ = s.write(s.file(collected, id), struct{}{}) // without the mark it may be passed on again
}

// IsCollected reports whether any process has passed the outcome on.
func (s *Spool) IsCollected(id string) bool { return s.has(collected, id) }

// Answers counts the answers that lie in the spool, and says where.
func (s *Spool) Answers() (n int, folder string) {
	for _, id := range s.list(responses) {
		if outcome, _ := read(s.file(responses, id), parseResponse); outcome.Status == ring.Answered {
			n++
		}
	}
	return n, s.path(responses)
}

// IsOwned reports whether an open ring lasts only as long as its asker.
func (s *Spool) IsOwned(id string) bool {
	request, _ := read(s.file(requests, id), parseRequest)
	tab, _ := read(s.file(tabs, id), parseTab)
	return request.Owner != "" || tab.Request.Owner != ""
}

// A State is what the files say about one ring.
type State struct {
	Posted, Shown, Ended bool
	// Cancelled lasts until the daemon has let a cancelled ring go.
	Cancelled bool
	Outcome   ring.Outcome
}

// Look reads a ring's state. An id that Ring could not have made has none.
func (s *Spool) Look(id string) State {
	if !isID(id) {
		return State{}
	}
	// The daemon responds before it deletes the other files, so a ring cannot
	// slip between these looks.
	state := State{Posted: s.has(requests, id), Shown: s.has(tabs, id), Cancelled: s.has(cancelled, id)}
	outcome, err := read(s.file(responses, id), parseResponse)
	if errors.Is(err, fs.ErrNotExist) {
		return state
	}
	if err != nil {
		outcome = ring.Outcome{Status: ring.Refused, Reason: fmt.Sprintf("its response cannot be read (%v): see `ring-mcp history` for the answer", err)}
	}
	state.Ended = true
	state.Outcome = outcome
	return state
}

// IsUnknown reports whether the ring has no file at all.
func (s State) IsUnknown() bool { return !s.Posted && !s.Shown && !s.Cancelled && !s.Ended }
