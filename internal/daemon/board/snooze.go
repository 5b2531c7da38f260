package board

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// SetSnooze takes the place of the last snooze.
func (b *Board) SetSnooze(snooze ring.Pause, now time.Time) {
	if snooze == b.snooze {
		return
	}
	for _, r := range b.rings {
		if !snooze.Holds(now) {
			b.bringBack(r, now)
		}
	}
	b.endSnooze(now)
	b.snooze = snooze
	b.snoozed = snooze.Holds(now)
	if b.snoozed {
		b.windowsClosed()
		for _, r := range b.rings {
			r.holdCountdown(now, snooze.Left(now))
		}
	}
}

// PutAway snoozes one ring. Ending a snooze of all brings it back too.
func (b *Board) PutAway(id string, pause ring.Pause, now time.Time) {
	if r := b.byID[id]; r != nil {
		r.PutAway = pause
		r.holdCountdown(now, pause.Left(now))
		b.keep(r, now)
	}
}

// IsPutAway reports whether the ring has a snooze of its own, as of the last Tick.
func (r *Ring) IsPutAway() bool { return r.PutAway != (ring.Pause{}) }

func (b *Board) bringBack(r *Ring, now time.Time) {
	if !r.IsPutAway() {
		return
	}
	b.ringFor(r, now)
	r.PutAway = ring.Pause{}
	if !r.countdown.IsZero() {
		r.countdown.RunsFrom = now
	}
	b.keep(r, now)
}

// IsSnoozed reports whether rings are put away, as of the last Tick or SetSnooze.
func (b *Board) IsSnoozed() bool { return b.snoozed }

// endSnooze ends a snooze, and starts the countdowns and the bell.
func (b *Board) endSnooze(now time.Time) {
	if !b.snoozed {
		return
	}
	b.snoozed = false
	b.ringingSince = now
	for _, r := range b.rings {
		if !r.countdown.IsZero() {
			r.countdown.RunsFrom = now.Add(r.PutAway.Left(now))
		}
	}
}

// tickSnooze counts a ring that is put away as shown, so that a call which must not wait returns.
func (b *Board) tickSnooze(now time.Time) {
	if !b.snooze.Holds(now) {
		b.endSnooze(now)
	}
	for _, r := range b.rings {
		if !r.PutAway.Holds(now) {
			b.bringBack(r, now)
		}
		if b.snoozed && !b.relayed && !r.shown {
			b.keep(r, now)
		}
	}
}
