package board

import (
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	writingHold = 30 * time.Second // of a countdown, after the last edit
	retryDelay  = 2 * time.Second  // after the store has failed
	// relayGrace is how long an overdue ring waits for a broken link, in case
	// it was answered on the desktop.
	relayGrace = 30 * time.Second
)

// SetRelayed says whether a relay has the rings. While it does, the desktop at
// its other end runs their countdowns and knows their drafts.
func (b *Board) SetRelayed(relayed bool, now time.Time) {
	if b.relayed && !relayed {
		for _, r := range b.rings {
			if r.Relayed && !r.countdown.IsZero() && r.countdown.Remaining(now) < relayGrace {
				r.countdown = ring.Countdown{Left: relayGrace, RunsFrom: now}
			}
		}
	}
	b.relayed = relayed
}

// Tick ends a snooze and the rings whose time is up, and tries failed writes again.
func (b *Board) Tick(now time.Time) {
	b.tickSnooze(now)
	for _, r := range slices.Clone(b.rings) {
		if e := b.nextEnding(r); e.Status != "" && !e.at.After(now) {
			b.endByItself(r, e, now)
		} else if !r.keepAt.IsZero() && !r.keepAt.After(now) {
			b.keep(r, now)
		}
	}
	if len(b.rings) == 0 {
		b.windowsClosed()
	}
}

// Next is when Tick next has work. It is zero for never.
func (b *Board) Next(now time.Time) time.Time {
	next := ring.Sooner(now, now.Add(b.snooze.Left(now)))
	for _, r := range b.rings {
		next = ring.Sooner(now, next, b.nextEnding(r).at, r.keepAt, now.Add(r.PutAway.Left(now)))
	}
	return next
}

// nextEnding says how and when the ring ends if it is left alone. The status is empty
// if it never does.
func (b *Board) nextEnding(r *Ring) ending {
	switch {
	case r.ending != nil && r.ending.err == nil: // only the person ends it
	case r.ending != nil:
		return *r.ending
	case b.relayed:
	case r.Cancelled && (!r.hadDraft || r.Request.EndsTurn) && !r.Relayed:
		return ending{Outcome: ring.Outcome{Status: ring.Withdrawn}}
	case !r.Cancelled && !r.countdown.IsZero() && !b.snoozed:
		return ending{Outcome: ring.Outcome{Status: ring.TimedOut, TimeoutMs: r.Request.TimeoutMs}, at: r.countdown.End()}
	}
	return ending{}
}

// Hold notes writing that leaves no draft here, and holds the countdown as Write does.
func (b *Board) Hold(id string, now time.Time) {
	if r := b.byID[id]; r != nil {
		r.holdCountdown(now, writingHold)
	}
}

// holdCountdown stops the countdown for at least d. A cancelled ring's has stopped already.
func (r *Ring) holdCountdown(now time.Time, d time.Duration) {
	if r.countdown.IsZero() {
		return
	}
	if !r.Cancelled {
		r.countdown.Left = r.countdown.Remaining(now)
	}
	if until := now.Add(d); until.After(r.countdown.RunsFrom) {
		r.countdown.RunsFrom = until
	}
}
