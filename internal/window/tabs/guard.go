package tabs

import (
	"strings"
	"time"
)

const (
	// GuardTime is how long nothing can be answered or dismissed after the
	// window appears or brings a tab forward by itself.
	GuardTime = 400 * time.Millisecond

	// If a tab closes by itself within midSentence of an edit, the person is
	// probably still typing. Their keys are dropped until they stop for noticePause.
	midSentence = 5 * time.Second
	noticePause = 1500 * time.Millisecond

	// X11 reports a held key as releases, each followed at once by a press.
	repeatGap = 60 * time.Millisecond
)

// A guard blocks input that was meant for another window or tab. While it is up,
// nothing can be answered or dismissed. Each key that comes meanwhile keeps it
// up for longer, so it outlasts a burst of any length.
type guard struct {
	unseen  bool // the tab in front has not reached the screen
	shownAt time.Time
	until   time.Time
	pause   time.Duration // by which each key extends until

	// These hold back one kind of input only.
	keysFrom   time.Time // after the window has gained the keyboard
	clicksFrom time.Time // after its contents have moved under the pointer

	shortcutUntil time.Time // the global shortcut's letter may still be down

	dropsKeys  bool // keys are taken to be meant for a tab that has closed
	hasDropped bool // at least one such key has come

	held     Key // the last key pressed, if it was Enter or Escape
	released time.Time
}

func (g *guard) isUp(now time.Time) bool { return g.unseen || now.Before(g.until) }

func (g *guard) stopsKeys(now time.Time) bool { return g.isUp(now) || now.Before(g.keysFrom) }

func (g *guard) justShown(now time.Time) bool { return g.unseen || now.Sub(g.shownAt) < GuardTime }

func (g *guard) isDroppingKeys(now time.Time) bool { return g.dropsKeys && g.isUp(now) }

func (g *guard) shown(now time.Time) {
	if g.unseen {
		g.unseen = false
		g.shownAt = now
		g.pause = max(g.pause, GuardTime)
		g.keepUp(now.Add(GuardTime))
	}
}

func (g *guard) keepUp(until time.Time) { g.until = latest(g.until, until) }

// focused holds back Enter and Escape, without letting keys extend the wait:
// someone who switches to the window may well start typing at once. The click
// that brought the focus was aimed at the window, so it counts.
func (g *guard) focused(now time.Time) {
	g.keysFrom = now.Add(GuardTime)
	g.held = NoKey
	if g.isUp(now) {
		g.keepUp(g.keysFrom)
	}
}

// isShortcutKey reports whether text comes from the global shortcut's own key,
// which repeats for as long as it is held.
func (g *guard) isShortcutKey(text string, char rune, now time.Time) bool {
	if !now.Before(g.shortcutUntil) || !strings.EqualFold(text, string(char)) {
		g.shortcutUntil = time.Time{}
		return false
	}
	g.shortcutUntil = latest(g.shortcutUntil, now.Add(repeatGap))
	return true
}

func (g *guard) tabClosed(now time.Time, wasTyping bool) {
	if !g.isDroppingKeys(now) {
		g.pause = GuardTime
		g.hasDropped = false
	}
	if wasTyping {
		g.pause = noticePause
	}
	g.dropsKeys = true
	g.keepUp(now.Add(g.pause))
}

func (g *guard) stopDropping() {
	g.dropsKeys = false
	g.pause = 0
}

// userChose notes that the user has picked a tab or a field, so the keys that
// follow are meant for it. An Enter that picked it from a list may still be held.
func (g *guard) userChose(now time.Time) {
	g.stopDropping()
	if limit := now.Add(GuardTime); g.until.After(limit) {
		g.until = limit
	}
}

// admitsKey notes a key, and reports whether it may reach the tab in front.
func (g *guard) admitsKey(now time.Time) bool {
	g.held = NoKey
	if !g.isUp(now) {
		g.stopDropping()
		return true
	}
	g.keepUp(now.Add(g.pause))
	g.hasDropped = g.dropsKeys
	return !g.dropsKeys
}

// pressed notes Enter or Escape, and reports whether it may close a tab.
func (g *guard) pressed(k Key, now time.Time) bool {
	repeat := g.held == k && (g.released.IsZero() || now.Sub(g.released) < repeatGap)
	g.admitsKey(now)
	g.hold(k)
	if repeat {
		g.keepUp(now.Add(GuardTime))
	}
	return !g.stopsKeys(now)
}

func (g *guard) hold(k Key) {
	g.held = k
	g.released = time.Time{}
}
