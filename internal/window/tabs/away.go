package tabs

import (
	"fmt"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// AwayTime is the longest that the window stays below and silent for a visit to a terminal.
const AwayTime = 2 * time.Minute

// away is the state of Go to terminal.
type away struct {
	goingTo    *Tab      // the tab whose terminal is being brought forward, or nil
	calledBack bool      // a new ring or the shortcut has asked for the window since StartGoTo
	until      time.Time // when the window comes back on top
}

// StartGoTo returns the tab whose terminal is to be brought forward, or nil if that
// is already under way. The person has turned away: the keys that follow are the terminal's.
func (m *Model) StartGoTo() *Tab {
	if m.active == nil || m.away.goingTo != nil {
		return nil
	}
	m.away = away{goingTo: m.active, until: m.away.until}
	m.consent.leave()
	return m.active
}

// EndGoTo takes the result. If it has gone wrong, in whole or in part, the tab says why.
// A prompt that only its terminal can allow is handed over to that, and so is a finished turn with no reply.
func (m *Model) EndGoTo(arrived bool, why error, now time.Time) {
	t := m.away.goingTo
	m.away.goingTo = nil
	m.consent.endLeaving(arrived, now)
	if button := t.Button(ring.Defers); button >= 0 && m.IsOpen(t) && (arrived || t.Origin.Terminal == nil) {
		m.finish(t, ring.Outcome{Status: ring.Answered, Draft: t.draftWith(button)}, now)
	}
	if t.EndsTurn && arrived && m.IsOpen(t) && t.Draft().IsEmpty() {
		m.finish(t, ring.Outcome{Status: ring.Dismissed}, now)
	}
	if arrived && !m.away.calledBack {
		m.away.until = now.Add(AwayTime)
	}
	switch {
	case why == nil:
		t.Reminder = ""
	case arrived:
		t.Reminder = fmt.Sprintf("Ring may have missed the right tab: %v.", why)
	default:
		t.Reminder = fmt.Sprintf("Ring cannot go to the terminal: %v.", why)
	}
}

// IsGoingTo reports whether a terminal is being brought forward.
func (m *Model) IsGoingTo() bool { return m.away.goingTo != nil }

// IsAway reports whether the window is to stay below the others, and silent.
func (m *Model) IsAway(now time.Time) bool { return now.Before(m.away.until) }

func (m *Model) comeBack() {
	m.away.calledBack = true
	m.away.until = time.Time{}
}
