package tabs

import (
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Key is one that closes a tab.
type Key int

// The keys that close a tab.
const (
	NoKey Key = iota
	Enter
	Escape
)

// Press answers or dismisses the active tab, unless the key is a repeat or was
// meant for something else.
func (m *Model) Press(k Key, now time.Time) {
	switch {
	case !m.guard.pressed(k, now) || m.active == nil || m.Locked():
	case k == Enter:
		m.enter(now)
	default:
		m.finish(m.active, ring.Dismissed, now)
	}
}

// Release notes that a key has come up.
func (m *Model) Release(k Key, now time.Time) {
	if m.guard.held == k {
		m.guard.released = now
	}
}

// Guarded reports whether it is too soon for a click to answer or dismiss.
func (m *Model) Guarded(now time.Time) bool {
	return m.active == nil || m.guard.isUp(now) || now.Before(m.guard.clicksFrom)
}

// ButtonsMoved holds back clicks for a moment, since they may be aimed at what was there before.
func (m *Model) ButtonsMoved(now time.Time) { m.guard.clicksFrom = now.Add(GuardTime) }

// IgnoringKeys reports whether typing is being dropped because it seems meant for
// a tab that has closed.
func (m *Model) IgnoringKeys(now time.Time) bool {
	return m.guard.isDroppingKeys(now) && m.guard.hasDropped
}

// Dismiss acts on a click that closes the active tab without an answer.
func (m *Model) Dismiss(now time.Time) {
	if !m.Guarded(now) {
		m.finish(m.active, ring.Dismissed, now)
	}
}

// Cycle activates the next tab, or for -1 the previous one. On a locked tab
// it stays, and unlocks it unless that needs the shortcut.
func (m *Model) Cycle(step int, now time.Time) {
	if m.active == nil || m.NeedsShortcut() {
		return
	}
	t := m.active
	if !m.Locked() {
		t = m.tabs[(slices.Index(m.tabs, t)+step+len(m.tabs))%len(m.tabs)]
	}
	if t.Permission && m.guard.stopsKeys(now) {
		// This may be a stray key in a burst, with "1" and Enter behind it.
		m.guard.admitsKey(now)
		m.setActive(t, true)
		return
	}
	m.guard.held = NoKey
	m.Activate(t, now)
}

// Activate brings forward the tab that the user picked.
func (m *Model) Activate(t *Tab, now time.Time) {
	if m.IsOpen(t) {
		m.setActive(t, false)
		m.lock = lock{}
		m.guard.userChose(now)
	}
}

// Summoned notes that the person has asked for the window, by the global
// shortcut or by `ring-mcp show`. That unlocks the tab. Enter and
// Escape wait as they do after any gain of the focus.
func (m *Model) Summoned(now time.Time) {
	m.comeBack()
	m.lock = lock{}
	m.guard.userChose(now)
	m.guard.focused(now)
	m.guard.shortcutUntil = now.Add(GuardTime)
}

// AdmitKey notes a key that edits or moves, and reports whether the active tab takes it.
func (m *Model) AdmitKey(now time.Time) bool {
	return m.guard.admitsKey(now) && m.active != nil && !m.Locked()
}

// Intercept notes that a menu or a picture has taken a key, or for NoKey a click.
// Neither a repeat nor a second click then reaches the tab as an answer.
func (m *Model) Intercept(k Key, now time.Time) {
	m.guard.hold(k)
	m.guard.keysFrom = now.Add(GuardTime)
	m.ButtonsMoved(now)
}

// StopsKeys reports whether a key may have been meant for another window or tab.
func (m *Model) StopsKeys(now time.Time) bool { return m.guard.stopsKeys(now) }
