// Package tabs holds what only a window has: the order of its tabs, their
// cursors and drafts, and the guard against accidents. Time is passed in and
// nothing is drawn, so it is tested without a display.
package tabs

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config/shortcut"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Daemon is told what the person does. A surface.Client is one.
type Daemon interface {
	// Keep says that the tab is on screen, with that draft. It reports whether the daemon heard.
	Keep(id string, d ring.Draft) bool
	// Submit ends the ring. After an error other than ring.ErrLate, it is still open.
	Submit(id string, o ring.Outcome) error
	// Drawing names the tab that is about to be drawn in front.
	Drawing(id string)
	Touch()
	Mute(mute ring.Pause, held bool) error
	Snooze(ring.Pause) error
}

// A Model is the state of one window. One goroutine owns it.
type Model struct {
	daemon Daemon
	tabs   []*Tab // oldest first
	byID   map[string]*Tab
	titles map[string]int // how many tabs have each
	traits map[trait]int  // how many tabs have each
	active *Tab
	guard  guard
	lock   lock
	away   away

	onScreen   bool      // a frame has been shown
	unreported []*Tab    // tabs whose draft or arrival the daemon has yet to hear of
	reportBy   time.Time // when to tell it even if no frame comes

	// ShortcutChar is what the global shortcut types if its modifiers come up first.
	ShortcutChar rune
	// Silence says why the bell is not heard, as the daemon last reported.
	Silence ring.Silence
}

// New returns a model with no tabs.
func New(daemon Daemon) *Model {
	return &Model{daemon: daemon, byID: map[string]*Tab{}, titles: map[string]int{}, traits: map[trait]int{}, ShortcutChar: shortcut.Usual.Char}
}

// Len is the number of open tabs.
func (m *Model) Len() int { return len(m.tabs) }

// Tabs lists the open tabs, oldest first. The caller must not change the list.
func (m *Model) Tabs() []*Tab { return m.tabs }

// Active is the tab in front, or nil if there are no tabs.
func (m *Model) Active() *Tab { return m.active }

// TitlesRepeat reports whether titles alone cannot tell the tabs apart.
func (m *Model) TitlesRepeat() bool { return len(m.titles) < len(m.tabs) }

// Tab returns the open tab of a ring, or nil.
func (m *Model) Tab(id string) *Tab { return m.byID[id] }

// IsOpen reports whether t still waits for its outcome.
func (m *Model) IsOpen(t *Tab) bool { return m.byID[t.ID] == t }

// WantsFocus reports whether the window may take the keyboard as it opens.
func (m *Model) WantsFocus() bool { return m.active == nil || !m.active.Permission }

// Apply takes in a change from the daemon.
func (m *Model) Apply(c ring.Change, now time.Time) {
	t := m.byID[c.ID]
	switch {
	case t == nil && c.Kind == ring.Opened:
		m.open(newTab(c, now), now)
	case t == nil:
	case c.Kind == ring.Closed:
		if t.unreported && !t.edited.IsZero() {
			m.daemon.Keep(t.ID, t.Draft()) // for the history
		}
		m.close(t, now.Sub(t.edited) < midSentence, now)
	case c.Kind == ring.Opened: // by a new daemon, which has yet to hear of this window
		t.update(c.State, now)
		m.reportSoon(t, now)
		if t == m.active {
			m.daemon.Drawing(t.ID)
		}
	default:
		t.update(c.State, now)
	}
}

func (m *Model) open(t *Tab, now time.Time) {
	i := sort.Search(len(m.tabs), func(i int) bool { return m.tabs[i].Created.After(t.Created) })
	m.tabs = slices.Insert(m.tabs, i, t)
	m.byID[t.ID] = t
	m.titles[t.Heading()]++
	m.countTraits(t, 1)
	m.comeBack()
	m.reportSoon(t, now)
	if m.active == nil || !m.onScreen {
		m.bringForward(m.tabs[0])
	} else if len(m.tabs) == 2 {
		m.ButtonsMoved(now) // the strip of tabs appears
	}
}

// finish submits the outcome and closes the tab. If the daemon refuses, the tab
// stays and says why.
func (m *Model) finish(t *Tab, status ring.Status, now time.Time) {
	err := m.daemon.Submit(t.ID, ring.Outcome{Status: status, Draft: t.Draft()})
	switch {
	case err == nil || errors.Is(err, ring.ErrLate):
		m.close(t, false, now)
	case status == ring.Answered:
		t.Problem = fmt.Sprintf("The answer was not sent: %v. It is still here.", err)
	default:
		t.Problem = fmt.Sprintf("Not dismissed: %v.", err)
	}
}

// close removes a tab. wasTyping means that the person was writing in it.
func (m *Model) close(t *Tab, wasTyping bool, now time.Time) {
	i := slices.Index(m.tabs, t)
	m.tabs = slices.Delete(m.tabs, i, i+1)
	delete(m.byID, t.ID)
	m.countTraits(t, -1)
	m.titles[t.Heading()]--
	if m.titles[t.Heading()] == 0 {
		delete(m.titles, t.Heading())
	}
	if t == m.active {
		m.guard.tabClosed(now, wasTyping)
		m.bringForward(m.successor(i))
	} else if len(m.tabs) == 1 {
		m.ButtonsMoved(now) // the strip of tabs goes
	}
}

// successor picks the tab to follow one that closed at index i: the one to its
// right, else to its left, passing over permission requests where it can.
func (m *Model) successor(i int) *Tab {
	if len(m.tabs) == 0 {
		return nil
	}
	for _, t := range m.tabs[i:] {
		if !t.Permission {
			return t
		}
	}
	for _, t := range slices.Backward(m.tabs[:i]) {
		if !t.Permission {
			return t
		}
	}
	return m.tabs[min(i, len(m.tabs)-1)]
}

// bringForward activates a tab that the user did not ask for.
func (m *Model) bringForward(t *Tab) {
	m.setActive(t, t != nil && t.Permission)
	m.guard.unseen = true
}

func (m *Model) setActive(t *Tab, locked bool) {
	if t != nil && t != m.active {
		m.daemon.Drawing(t.ID)
	}
	m.active = t
	m.lock.setOnTab(locked)
}

// Touch notes real input in the window, which pauses the bell. Input that may be
// meant for another program does not.
func (m *Model) Touch() {
	if !m.NeedsShortcut() {
		m.daemon.Touch()
	}
}

// DismissAll dismisses every tab, guard or no guard: the window is closing.
func (m *Model) DismissAll(now time.Time) {
	for _, t := range slices.Backward(slices.Clone(m.tabs)) {
		m.finish(t, ring.Dismissed, now)
	}
}

// Shown notes that a frame has reached the screen.
func (m *Model) Shown(now time.Time) {
	m.onScreen = true
	m.guard.shown(now)
	if m.active != nil {
		m.active.Seen = true
	}
	m.report(now)
}

// Focused notes that the window has just gained the keyboard.
func (m *Model) Focused(now time.Time) {
	// Focus that comes with the window is the system's doing. Later, it is the user's,
	// except that a system which forces it also does so when another window closes.
	if !m.guard.justShown(now) {
		m.lock.setOnTab(false)
	}
	m.guard.focused(now)
}

func (m *Model) reportSoon(t *Tab, now time.Time) {
	if len(m.unreported) == 0 {
		m.reportBy = now.Add(reportPause)
	}
	if !t.unreported {
		t.unreported = true
		m.unreported = append(m.unreported, t)
	}
}

func (m *Model) report(now time.Time) {
	m.unreported = slices.DeleteFunc(m.unreported, func(t *Tab) bool {
		t.unreported = m.IsOpen(t) && !m.daemon.Keep(t.ID, t.Draft())
		return !t.unreported
	})
	m.reportBy = now.Add(reportPause)
}
