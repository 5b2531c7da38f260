package board

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Loss is a window's draft that was never sent, because its ring ended first.
type Loss struct{ Title, Why string }

// An ending is an outcome on its way to the asker and the history.
type ending struct {
	ring.Outcome
	by ring.Surface // empty if the ring ends by itself
	at time.Time    // when to try it

	err error // of the last try
	// deliveredAs is the id under which the asker got the outcome.
	deliveredAs string
}

// Submit takes an outcome from a surface. A window's carries its draft whatever
// the status. After an error other than ring.ErrLate, the ring is still open.
func (b *Board) Submit(id string, outcome ring.Outcome, by ring.Surface, now time.Time) error {
	r := b.byID[id]
	if r == nil {
		return b.recordLate(id, outcome.Draft, by, now)
	}
	if err := r.check(outcome, by); err != nil {
		return err
	}
	if by == ring.Window {
		r.setDraft(outcome.Draft)
	}
	e := ending{Outcome: outcome, by: by}
	if r.IsOnlyADraft() {
		e = *r.ending
	}
	unsaved := b.saveDraft(r, e, now)
	if unsaved != nil && by == ring.Window {
		if !r.warned {
			r.warned = true
			return fmt.Errorf("your draft cannot be saved to the history (%w). Copy it first, or dismiss again to lose it", unsaved)
		}
		unsaved = nil
	}
	if err := b.deliver(r, e, unsaved, now); err != nil {
		r.holdCountdown(now, writingHold)
		return err
	}
	if by != ring.Window && !r.Draft.IsEmpty() && unsaved == nil {
		b.losses = append(b.losses, Loss{r.Request.Public().Title, r.Why})
	}
	return nil
}

func (r *Ring) check(outcome ring.Outcome, by ring.Surface) error {
	switch {
	case r.IsOnlyADraft() && (by != ring.Window || outcome.Status != ring.Dismissed):
		return errors.New("this ring is over: " + r.Why)
	case by == ring.Relay && outcome.Status == ring.Withdrawn && !r.Cancelled:
		return errors.New("its asker is waiting again")
	case by == ring.Relay: // the desktop's own board has checked it
		return outcome.Validate()
	case outcome.Status == ring.Answered:
		return r.Request.Check(outcome.Draft)
	case outcome.Status != ring.Dismissed:
		return errors.New("a ring can only be answered or dismissed")
	}
	return nil
}

// End ends a ring for a reason other than the person's. What cannot be stored
// now is tried again by Tick.
func (b *Board) End(id string, outcome ring.Outcome, now time.Time) {
	if r := b.byID[id]; r != nil {
		b.endByItself(r, ending{Outcome: outcome}, now)
	}
}

func (b *Board) endByItself(r *Ring, e ending, now time.Time) {
	unsaved := b.saveDraft(r, e, now)
	if err := b.deliver(r, e, unsaved, now); err != nil {
		r.retry(e, err, now)
	}
}

func (r *Ring) retry(e ending, cause error, now time.Time) {
	e.err = cause
	e.at = now.Add(retryDelay)
	r.ending = &e
}

// unsent is the draft, unless the ending sends it as the answer.
func (r *Ring) unsent(e ending) ring.Draft {
	if e.by == ring.Window && e.Status == ring.Answered {
		return ring.Draft{}
	}
	return r.Draft
}

// saveDraft must come before deliver, which deletes the spool's copy.
func (b *Board) saveDraft(r *Ring, e ending, now time.Time) error {
	if r.unsent(e).IsEmpty() {
		return nil
	}
	return b.record(r, e, now)
}

// deliver gives the asker the outcome, and closes the ring. A draft that could not be
// saved, or a reply that its turn did not wait for, comes back under an id of its own, since a
// script may use the ring's again.
func (b *Board) deliver(r *Ring, e ending, unsaved error, now time.Time) error {
	if e.deliveredAs == "" {
		if err := b.store.Finish(r.ID, e.ForCaller()); err != nil {
			return err
		}
	}
	r.Why = ring.Ending(e.Status, e.by)
	b.remove(r)
	inDesktopHistory := e.by == ring.Relay || e.by == "" && r.Relayed
	if r.unsent(e).IsEmpty() && !inDesktopHistory {
		_ = b.record(r, e, now) // nothing is lost with it
	}
	isLeftReply := r.Request.EndsTurn && e.Status == ring.Withdrawn && e.by == "" && e.deliveredAs == "" && r.Draft.FullText() != ""
	if unsaved == nil && !isLeftReply {
		return nil
	}
	if e.deliveredAs == "" {
		e.deliveredAs = r.ID
		r = &Ring{ID: fmt.Sprint(r.ID, "/", now.UnixNano()), Saved: r.Saved, Why: r.Why}
	}
	r.warned = unsaved != nil // by its State
	r.retry(e, unsaved, now)
	b.add(r)
	return nil
}

func (b *Board) record(r *Ring, e ending, now time.Time) error {
	entry := history.NewEntry(cmp.Or(e.deliveredAs, r.ID), r.Request, e.Outcome, r.unsent(e), now)
	entry.Surface = e.by
	err := b.store.Record(entry, r.Recorded)
	if err == nil {
		r.Recorded = now
	}
	return err
}

// recordLate keeps in the history what was entered for a ring that has ended, and
// says how that ended.
func (b *Board) recordLate(id string, draft ring.Draft, by ring.Surface, now time.Time) error {
	if by == ring.Relay {
		return ring.ErrLate
	}
	entry, found := b.store.Find(id)
	why := ring.Ending(entry.Status, entry.Surface)
	err := ring.ErrLate
	if found {
		err = fmt.Errorf("%w: %s", ring.ErrLate, why)
	}
	draft = draft.Among(entry.Options) // the history may not know every option of a permission
	if draft.IsEmpty() || isSameDraft(entry.Answer, draft) || isSameDraft(entry.Draft, draft) {
		return err
	}
	title := cmp.Or(entry.Title, "Ring "+id)
	if by == ring.Window && (entry.Draft == nil || entry.Surface == "") { // else Submit has noted the loss
		b.losses = append(b.losses, Loss{title, why})
	}
	late := history.Entry{
		ID: id, Asked: entry.Asked, Ended: now, Origin: entry.Origin, Title: title,
		Status: ring.Late, Surface: by, Draft: &draft,
	}
	if saveErr := b.store.Record(late, time.Time{}); saveErr != nil {
		return fmt.Errorf("%w, and your reply could not be saved: %w", err, saveErr)
	}
	return err
}

func isSameDraft(kept *ring.Draft, draft ring.Draft) bool { return kept != nil && kept.Equal(draft) }

// TakeLosses returns the losses that the person has yet to be told of.
func (b *Board) TakeLosses() (losses []Loss) {
	losses, b.losses = b.losses, nil
	return losses
}

// SaveDrafts copies every draft to the history, for when the daemon is told to
// stop. The rings stay open: a later daemon that ends one replaces the copy.
func (b *Board) SaveDrafts(now time.Time) {
	for _, r := range b.rings {
		e := ending{Outcome: ring.Outcome{Status: ring.Withdrawn}}
		if r.IsOnlyADraft() {
			e = *r.ending
		}
		if !r.Draft.IsEmpty() && b.record(r, e, now) == nil || !r.keepAt.IsZero() {
			b.keep(r, now)
		}
	}
}
