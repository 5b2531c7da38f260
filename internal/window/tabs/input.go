package tabs

import (
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Key is one that may close a tab.
type Key int

// The keys that may close a tab. Those from Approve on are only for a prompt.
const (
	Enter Key = iota + 1
	Escape
	CtrlEnter
	// Approve allows where CtrlEnter does not: with a note, and on a plan.
	Approve
	Deny
	Grant
)

// Admits notes an input, and reports whether it may act on the active tab now.
// Every method that acts for the person expects its caller to have asked.
func (m *Model) Admits(in Input, now time.Time) bool {
	return m.consent.admits(in, now) && m.active != nil
}

// Press acts on a key that may close the active tab.
func (m *Model) Press(k Key, now time.Time) {
	switch {
	case k == Escape:
		m.Dismiss(now)
	case m.active.IsPrompt():
		m.pressInPrompt(k, now)
	default:
		m.enter(now)
	}
}

// Dismiss closes the active tab without an answer.
func (m *Model) Dismiss(now time.Time) {
	m.finish(m.active, ring.Outcome{Status: ring.Dismissed, Draft: m.active.Draft()}, now)
}

// Cycle activates the next tab, or for -1 the previous one.
func (m *Model) Cycle(step int, now time.Time) {
	m.Activate(m.tabs[(slices.Index(m.tabs, m.active)+step+len(m.tabs))%len(m.tabs)], now)
}

// Activate brings forward the tab that the person picked. A prompt must still be seen before it is decided.
func (m *Model) Activate(t *Tab, now time.Time) {
	if !m.IsOpen(t) {
		return
	}
	if t != m.active && t.Decides() {
		m.consent.hide()
	}
	m.consent.tabPicked(now)
	m.setActive(t)
}

// Focus says where keys go.
func (m *Model) Focus() Focus { return m.consent.focus }

// SetFocus notes that the window has gained or lost the keyboard.
func (m *Model) SetFocus(has bool, now time.Time) {
	m.consent.setFocus(has, now)
	if !has {
		m.armed = armed{}
	}
}

// Turn notes that the person has turned to the window: by a click, the global
// shortcut, `ring-mcp show` or the window switcher. That lasts until it loses the keyboard.
func (m *Model) Turn(now time.Time) {
	m.comeBack()
	m.consent.turn(now)
}

// TurnAway notes that the person has left the window, although it may still have the keyboard.
func (m *Model) TurnAway() {
	m.consent.askedAt = time.Time{}
	m.consent.focus = min(m.consent.focus, Unasked)
}

// Reappeared notes that the window is back after it was minimised or below the others.
func (m *Model) Reappeared() { m.consent.hide() }

// Intercept notes that a menu or a picture has closed, so that a second press of its key does not end the ring.
func (m *Model) Intercept(now time.Time) { m.consent.waitFor(GuardTime, now) }

// Refusal says why the last key did nothing, for as long as that is news.
func (m *Model) Refusal(now time.Time) string {
	switch c := &m.consent; {
	case now.Sub(c.refusedAt) >= noticeTime:
		return ""
	case c.pause > 0 && c.waits(now):
		return "Keys are ignored until you pause"
	}
	return "That key came too soon"
}

// Touch notes real input in the window, which pauses the bell.
func (m *Model) Touch() { m.daemon.Touch() }
