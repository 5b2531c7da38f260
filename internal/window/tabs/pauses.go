package tabs

import (
	"fmt"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// Snooze puts the window away, once the daemon has every draft.
func (m *Model) Snooze(length time.Duration, now time.Time) {
	m.report(now)
	m.wasPutAway(m.daemon.Snooze(ring.PauseFor(length, now)))
}

// PutAway is Snooze for the active tab alone.
func (m *Model) PutAway(length time.Duration, now time.Time) {
	m.report(now)
	if m.wasPutAway(m.daemon.PutAway(m.active.ID, ring.PauseFor(length, now))) {
		m.close(m.active, false, now)
	}
}

func (m *Model) wasPutAway(err error) bool {
	if err != nil {
		m.active.Problem = fmt.Sprintf("Not put away: %v.", err)
	}
	return err == nil
}

// Mute silences the bell for a time. No time turns it on again at once.
func (m *Model) Mute(length time.Duration, now time.Time) { m.mute(length, false, now) }

// MuteForNow silences the bell until the window closes, and for at least ring.LeastMute.
func (m *Model) MuteForNow(now time.Time) { m.mute(ring.LeastMute, true, now) }

// ToggleMute ends a mute, or else is MuteForNow.
func (m *Model) ToggleMute(now time.Time) {
	if m.Silence.IsMuted(now) {
		m.Mute(0, now)
	} else {
		m.MuteForNow(now)
	}
}

func (m *Model) mute(length time.Duration, held bool, now time.Time) {
	mute := ring.PauseFor(length, now)
	if err := m.daemon.Mute(mute, held); err != nil {
		m.active.Problem = fmt.Sprintf("The bell is as it was: %v.", err)
		return
	}
	m.Silence.Mute = mute
	m.Silence.Held = held
}
