package ring

import (
	"time"
)

const (
	// UsualSnooze is how long Later lasts if no time is named.
	UsualSnooze = 10 * time.Minute
	// LeastMute is how long a mute until the window closes lasts in any case.
	LeastMute = 15 * time.Minute

	// clockSlack is how far the clock may be set back without ending a Pause.
	clockSlack = time.Minute
)

// An Urgency says what a bell is for.
type Urgency int

// An agent is blocked, or else has finished its turn. The bell for one that has
// been told of before is only for a person who is away from the desktop.
const (
	Blocked Urgency = iota
	Finished
	StillFinished
)

// A Pause is a snooze or a mute. It follows the wall clock, so it outlasts its
// process and goes on while the machine sleeps.
type Pause struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
}

// PauseFor starts a pause. One of no length ends the pause before it.
func PauseFor(length time.Duration, now time.Time) Pause {
	from := now.Round(0).UTC()
	return Pause{From: from, Until: from.Add(length)}
}

// Left is zero once the pause is over. A clock that was set back ends it, since
// it could otherwise last for any time.
func (p Pause) Left(now time.Time) time.Duration {
	if p.From.Sub(now) > clockSlack || !p.Until.After(p.From) {
		return 0
	}
	return max(0, p.Until.Sub(now))
}

// Holds reports whether the pause is still on.
func (p Pause) Holds(now time.Time) bool { return p.Left(now) > 0 }

// Hours are the same hours of every day, as times since midnight. They may
// cross midnight. The zero value is no hours.
type Hours struct{ From, To time.Duration }

// End is when the hours that now lies in are over. It is zero outside them.
func (h Hours) End(now time.Time) time.Time {
	hour, minute, _ := now.Clock()
	clock := time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute
	year, month, day := now.Date()
	switch crossesMidnight := h.From > h.To; {
	case crossesMidnight && clock >= h.From:
		day++
	case clock >= h.To, !crossesMidnight && clock < h.From:
		return time.Time{}
	}
	return time.Date(year, month, day, 0, int(h.To/time.Minute), 0, 0, now.Location())
}

// A Silence says why the bell is not heard. The zero value is no reason.
type Silence struct {
	Snoozed bool `json:"snoozed,omitempty"`
	// Mute is zero once it is over.
	Mute Pause `json:"mute,omitzero"`
	// Held means that the mute goes on until the last window closes.
	Held bool `json:"held,omitempty"`
	// QuietUntil is the end of the quiet hours, during them.
	QuietUntil time.Time `json:"quietUntil,omitzero"`
}

// IsMuted reports whether the person has muted the bell.
func (s Silence) IsMuted(now time.Time) bool { return s.Held || s.Mute.Holds(now) }

// Words says what keeps the bell silent, and when the words change. They are
// empty if nothing does.
func (s Silence) Words(now time.Time) (words string, changes time.Time) {
	switch {
	case s.Held:
		return "Muted", time.Time{}
	case s.Mute.Holds(now):
		left := s.Mute.Left(now)
		return "Muted for " + Minutes(left), now.Add((left-1)%time.Minute + 1)
	case !s.QuietUntil.IsZero():
		return "Quiet until " + s.QuietUntil.Local().Format("15:04"), time.Time{}
	}
	return "", time.Time{}
}
