// Package boardtest is a spool and a history in memory, for tests of the board and the daemon.
package boardtest

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Store fails the test if a ring ends twice.
type Store struct {
	t *testing.T

	mu                   sync.Mutex
	kept                 map[string]ring.Saved
	outcomes             map[string]ring.Outcome
	entries              []history.Entry
	spoolErr, historyErr error
}

// NewStore returns an empty store.
func NewStore(t *testing.T) *Store {
	return &Store{t: t, kept: map[string]ring.Saved{}, outcomes: map[string]ring.Outcome{}}
}

// Break makes writes to the spool and to the history fail. Nil mends them.
func (s *Store) Break(spool, history error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spoolErr = spool
	s.historyErr = history
}

// Keep is that of board.Store.
func (s *Store) Keep(id string, saved ring.Saved) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.spoolErr == nil {
		s.kept[id] = saved
	}
	return s.spoolErr
}

// Finish is that of board.Store.
func (s *Store) Finish(id string, outcome ring.Outcome) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier, ok := s.outcomes[id]; ok {
		s.t.Errorf("%s ended twice: %v, then %v", id, earlier, outcome)
	}
	if s.spoolErr == nil {
		s.outcomes[id] = outcome
	}
	return s.spoolErr
}

// Record is that of board.Store.
func (s *Store) Record(entry history.Entry, replaced time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.historyErr == nil {
		s.entries = slices.DeleteFunc(s.entries, func(e history.Entry) bool { return e.ID == entry.ID && e.Ended.Equal(replaced) })
		s.entries = append(s.entries, entry)
	}
	return s.historyErr
}

// Find is that of board.Store.
func (s *Store) Find(id string) (history.Entry, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entry := range slices.Backward(s.entries) {
		if entry.ID == id && entry.Status != ring.Late {
			return entry, true
		}
	}
	return history.Entry{}, false
}

// Kept is what was last saved of a ring.
func (s *Store) Kept(id string) ring.Saved {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.kept[id]
}

// Outcome has no status while the ring is open.
func (s *Store) Outcome(id string) ring.Outcome {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.outcomes[id]
}

// History has a line for each entry: its id, status, surface, answer and draft.
func (s *Store) History() (lines []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries {
		line := strings.TrimSpace(e.ID + " " + string(e.Status) + " " + string(e.Surface))
		if e.Answer != nil {
			line += " answer=" + e.Answer.String()
		}
		if e.Draft != nil {
			line += " draft=" + e.Draft.String()
		}
		lines = append(lines, line)
	}
	return lines
}
