package board

import (
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	// bellRest is how long the bell is silent after real input in a window.
	bellRest = 15 * time.Second

	// The bell repeats with no break for eagerTime, and then chimes once in each
	// chimeGap. A chime has died away after chimeTime, and the next has not begun.
	eagerTime = time.Minute
	chimeGap  = 30 * time.Second
	chimeTime = 3 * time.Second
)

// A Bell says when an awaited ring is heard.
type Bell struct {
	ringingSince time.Time
	restUntil    time.Time

	mute       ring.Pause
	held       bool
	quietHours ring.Hours
}

// Touch notes real input in a window.
func (b *Bell) Touch(now time.Time) { b.restUntil = now.Add(bellRest) }

// SetMute takes the place of the last mute. If that was on and this one is
// over, the bell is heard at once.
func (b *Bell) SetMute(mute ring.Pause, now time.Time) {
	if mute == b.mute {
		return
	}
	if b.held || b.mute.Holds(now) {
		b.ringingSince = now
		b.restUntil = time.Time{}
	}
	b.mute = mute
	b.held = false
}

// HoldMute says whether the bell stays muted until the last window closes.
func (b *Bell) HoldMute(held bool) { b.held = held }

func (b *Bell) windowsClosed() {
	b.held = false
	b.restUntil = time.Time{}
}

// SetQuietHours names the hours in which no bell is heard.
func (b *Bell) SetQuietHours(hours ring.Hours) { b.quietHours = hours }

// IsQuiet reports whether now lies in the quiet hours.
func (b *Bell) IsQuiet(now time.Time) bool { return !b.quietHours.End(now).IsZero() }

// Silence says what the person has done to silence the bell.
func (b *Board) Silence(now time.Time) ring.Silence {
	silence := ring.Silence{Snoozed: b.snoozed, Held: b.held, QuietUntil: b.quietHours.End(now).UTC()}
	if b.mute.Holds(now) {
		silence.Mute = b.mute
	}
	return silence
}

// IsRinging reports whether the bell sounds, given that a ring is awaited.
func (b *Board) IsRinging(now time.Time) bool {
	if b.Silence(now) != (ring.Silence{}) || now.Before(b.restUntil) {
		return false
	}
	age := now.Sub(b.ringingSince)
	intoChime := age % chimeGap
	missedItsStart := now.Add(-intoChime).Before(b.restUntil)
	return age < eagerTime+chimeTime && b.isUrgent() || intoChime < chimeTime && !missedItsStart
}

// Urgency is that of the bell at this moment.
func (b *Board) Urgency(now time.Time) ring.Urgency {
	switch {
	case b.isUrgent():
		return ring.Blocked
	case now.Sub(b.ringingSince) < chimeGap:
		return ring.Finished
	}
	return ring.StillFinished
}

func (b *Board) isUrgent() bool {
	return slices.ContainsFunc(b.rings, func(r *Ring) bool { return r.IsWanted() && !r.IsPutAway() && !r.Request.EndsTurn })
}

// ringFor starts the bell afresh, unless that would be a loud one for a finished turn.
func (b *Board) ringFor(r *Ring, now time.Time) {
	if !r.Request.EndsTurn || !b.isUrgent() {
		b.ringingSince = now
	}
}

// NextChange is when IsRinging or Silence may next change. It is never more than
// chimeGap away, so that a pause which ran out while the machine slept soon ends.
func (b *Board) NextChange(now time.Time) time.Time {
	if len(b.rings) == 0 {
		return time.Time{}
	}
	chime := now.Add(-now.Sub(b.ringingSince) % chimeGap)
	next := ring.Sooner(now, chime.Add(chimeGap), b.restUntil, now.Add(b.mute.Left(now)))
	if b.IsRinging(now) {
		return ring.Sooner(now, next, chime.Add(chimeTime))
	}
	return next
}
