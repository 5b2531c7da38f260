package tabs

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// reportPause is how long a changed draft waits for a frame before it is reported
// anyway, and how long until a failed report is tried again.
const reportPause = 2 * time.Second

// Tick does what is due. It returns when something next changes by itself, or
// zero if nothing will.
func (m *Model) Tick(now time.Time) (next time.Time) {
	if m.active == nil {
		return time.Time{}
	}
	if m.onScreen && len(m.unreported) > 0 && !m.reportBy.After(now) {
		m.report(now) // no frames come while the window is minimised
	}
	if m.onScreen && len(m.unreported) > 0 {
		next = m.reportBy
	}
	next = ring.Sooner(now, next, m.away.until)
	if m.Refusal(now) != "" {
		next = ring.Sooner(now, next, m.consent.waitEnd, m.consent.refusedAt.Add(noticeTime))
	}
	next = ring.Sooner(now, next, m.armed.at.Add(armedTime))
	_, ageChanges := ring.Age(m.active.Created, now)
	_, countdownChanges := m.active.Countdown.Words(now)
	_, silenceChanges := m.Silence.Words(now)
	return ring.Sooner(now, next, ageChanges, countdownChanges, silenceChanges)
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
