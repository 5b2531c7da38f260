// Package board holds every open ring and decides how each ends. The first
// valid answer wins. Time is passed in, and files are reached only through a
// Store. One goroutine owns a Board.
package board

import (
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Store is the spool and the history.
type Store interface {
	// Keep says that the ring has been shown, and saves it for the next daemon.
	Keep(id string, saved ring.Saved) error
	// Finish gives the asker the outcome. After an error the ring is still open.
	Finish(id string, outcome ring.Outcome) error
	Record(entry history.Entry, replaced time.Time) error
	Find(id string) (history.Entry, bool)
}

// A Ring is one open ring. Only its board changes it.
type Ring struct {
	ID string
	ring.Saved
	// Cancelled means that the asker has stopped waiting.
	Cancelled bool
	// Why says how it ended, once it has.
	Why string

	unawaited bool
	shown     bool
	keepAt    time.Time // when to try a failed Store.Keep again, or zero
	hadDraft  bool      // when it was cancelled
	warned    bool      // that the draft cannot be saved
	countdown ring.Countdown
	ending    *ending // an outcome that could not be stored yet
}

// A Board is the open rings of one spool.
type Board struct {
	Bell

	store   Store
	rings   []*Ring // oldest first
	byID    map[string]*Ring
	relayed bool
	snooze  ring.Pause
	snoozed bool
	losses  []Loss
}

// New returns a board with no rings.
func New(store Store) *Board { return &Board{store: store, byID: map[string]*Ring{}} }

// Rings lists the open rings, oldest first. The caller must not change the list.
func (b *Board) Rings() []*Ring { return b.rings }

// Get returns nil unless the ring is open.
func (b *Board) Get(id string) *Ring { return b.byID[id] }

// Open adds a ring. For one that is open, it undoes Cancel.
func (b *Board) Open(id string, saved ring.Saved, now time.Time) {
	if r := b.byID[id]; r != nil {
		r.resume(now)
		return
	}
	r := &Ring{ID: id, Saved: saved}
	if r.Request.Created.IsZero() || r.Request.Created.After(now) {
		r.Request.Created = now
	}
	if timeout := r.Request.Timeout(); timeout > 0 {
		r.countdown = ring.Countdown{Left: timeout, RunsFrom: now.Add(b.snooze.Left(now))}
	}
	r.holdCountdown(now, r.PutAway.Left(now))
	b.ringFor(r, now)
	b.add(r)
}

func (b *Board) add(r *Ring) {
	i := sort.Search(len(b.rings), func(i int) bool { return b.rings[i].Request.Created.After(r.Request.Created) })
	b.rings = slices.Insert(b.rings, i, r)
	b.byID[r.ID] = r
}

func (b *Board) remove(r *Ring) {
	b.rings = slices.DeleteFunc(b.rings, func(other *Ring) bool { return other == r })
	delete(b.byID, r.ID)
}

// Cancel notes that the asker has stopped waiting. The ring stays only if it has a draft.
func (b *Board) Cancel(id string, now time.Time) {
	if r := b.byID[id]; r != nil && !r.Cancelled {
		r.holdCountdown(now, 0)
		r.Cancelled = true
		r.hadDraft = !r.Draft.IsEmpty()
	}
}

func (r *Ring) resume(now time.Time) {
	if r.Cancelled {
		r.holdCountdown(now, 0)
		r.Cancelled = false
	}
}

// SetUnawaited notes whether nobody is waiting for the ring. That changes only
// what surfaces say: its bell and countdown go on.
func (b *Board) SetUnawaited(id string, unawaited bool) {
	if r := b.byID[id]; r != nil {
		r.unawaited = unawaited
	}
}

// Shown notes that a surface has put the ring before the person.
func (b *Board) Shown(id string, by ring.Surface, now time.Time) {
	r := b.byID[id]
	if r == nil {
		return
	}
	r.Relayed = r.Relayed || by == ring.Relay
	b.keep(r, now)
}

// Write takes a window's draft. Writing holds the countdown.
func (b *Board) Write(id string, draft ring.Draft, now time.Time) {
	r := b.byID[id]
	switch {
	case r == nil:
		if !draft.IsEmpty() {
			_ = b.recordLate(id, draft, ring.Window, now)
		}
		return
	case r.shown && r.Draft.Equal(draft):
		return
	case draft.Text != r.Draft.Text || len(draft.Files) != len(r.Draft.Files):
		r.holdCountdown(now, writingHold)
	}
	r.setDraft(draft)
	b.keep(r, now)
}

func (r *Ring) setDraft(draft ring.Draft) {
	if !r.Draft.Equal(draft) {
		r.Draft = draft
		r.warned = false
	}
}

func (b *Board) keep(r *Ring, now time.Time) {
	r.shown = true
	r.keepAt = time.Time{}
	if b.store.Keep(r.ID, r.Saved) != nil {
		r.keepAt = now.Add(retryDelay)
	}
}

// IsWanted reports whether the answer is wanted, now or later.
func (r *Ring) IsWanted() bool { return !r.Cancelled && r.ending == nil }

// IsEnding reports whether the ring's outcome is decided, but not all stored.
func (r *Ring) IsEnding() bool { return r.ending != nil }

// IsOnlyADraft reports whether the asker has its outcome, and the ring stays
// for its draft: that could not be saved, or is a reply to a turn that has gone on without it.
func (r *Ring) IsOnlyADraft() bool { return r.ending != nil && r.ending.deliveredAs != "" }

// State is what surfaces show of the ring.
func (r *Ring) State() ring.State {
	state := ring.State{Cancelled: r.Cancelled, IsOver: r.IsOnlyADraft()}
	switch {
	case r.IsOnlyADraft() && r.ending.err == nil:
		state.Trouble = "This reply can no longer be sent, because the agent has gone on. Copy it to send it in the terminal."
	case r.IsOnlyADraft():
		state.Trouble = fmt.Sprintf("This ring is over: %s. Copy your draft before you dismiss it, because it cannot be saved to the history: %v.", r.Why, r.ending.err)
	case r.IsEnding():
		state.Trouble = fmt.Sprintf("This ring could not be closed: %v.", r.ending.err)
	case !r.Cancelled:
		state.Countdown = r.countdown
		state.Unawaited = r.unawaited
	}
	return state
}
