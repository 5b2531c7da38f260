// Package tabs holds what only a window has: the order of its tabs, their
// cursors and drafts, and the rules of consent. Time is passed in and
// nothing is drawn, so it is tested without a display.
package tabs

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// If a tab closes by itself within midSentence of an edit, the person is probably still typing.
const midSentence = 5 * time.Second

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
	PutAway(id string, pause ring.Pause) error
}

// A Model is the state of one window. One goroutine owns it.
type Model struct {
	daemon  Daemon
	tabs    []*Tab // oldest first
	byID    map[string]*Tab
	titles  map[string]int // how many tabs have each
	traits  map[trait]int  // how many tabs have each
	active  *Tab
	consent consent
	armed   armed
	away    away

	onScreen   bool      // a frame has been shown
	unreported []*Tab    // tabs whose draft or arrival the daemon has yet to hear of
	reportBy   time.Time // when to tell it even if no frame comes

	// KeyName is for the words that tell of a key.
	KeyName func(Key) string
	// Silence says why the bell is not heard, as the daemon last reported.
	Silence ring.Silence
}

// New returns a model with no tabs.
func New(daemon Daemon) *Model {
	return &Model{daemon: daemon, byID: map[string]*Tab{}, titles: map[string]int{}, traits: map[trait]int{}}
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
		m.close(t, true, now)
	case c.Kind == ring.Opened: // by a new daemon, which has yet to hear of this window
		t.setState(c.State)
		m.reportSoon(t, now)
		if t == m.active {
			m.daemon.Drawing(t.ID)
		}
	default:
		t.setState(c.State)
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
	}
}

// finish submits the outcome and closes the tab. If the daemon refuses, the tab
// stays and says why.
func (m *Model) finish(t *Tab, o ring.Outcome, now time.Time) {
	err := m.daemon.Submit(t.ID, o)
	switch {
	case err == nil || errors.Is(err, ring.ErrLate):
		m.close(t, false, now)
	case o.Status == ring.Answered:
		t.Problem = fmt.Sprintf("The answer was not sent: %v. It is still here.", err)
	default:
		t.Problem = fmt.Sprintf("Not dismissed: %v.", err)
	}
}

// close removes a tab. The next is the one to its right, else to its left.
func (m *Model) close(t *Tab, byItself bool, now time.Time) {
	i := slices.Index(m.tabs, t)
	m.tabs = slices.Delete(m.tabs, i, i+1)
	delete(m.byID, t.ID)
	m.countTraits(t, -1)
	m.titles[t.Heading()]--
	if m.titles[t.Heading()] == 0 {
		delete(m.titles, t.Heading())
	}
	if t != m.active {
		return
	}
	var next *Tab
	if len(m.tabs) > 0 {
		next = m.tabs[min(i, len(m.tabs)-1)]
	}
	pause := GuardTime
	if byItself && (t.Decides() || now.Sub(t.edited) < midSentence || next != nil && next.Decides()) {
		pause = noticeTime
	}
	m.consent.dropKeys(pause, now)
	m.bringForward(next)
}

// bringForward activates a tab that the person did not ask for.
func (m *Model) bringForward(t *Tab) {
	m.setActive(t)
	m.consent.hide()
}

func (m *Model) setActive(t *Tab) {
	if t == m.active {
		return
	}
	if t != nil {
		m.daemon.Drawing(t.ID)
	}
	m.active = t
	m.armed = armed{}
}

// DismissAll dismisses every tab: the window is closing.
func (m *Model) DismissAll(now time.Time) {
	for _, t := range slices.Backward(slices.Clone(m.tabs)) {
		m.finish(t, ring.Outcome{Status: ring.Dismissed, Draft: t.Draft()}, now)
	}
}

// Shown notes that a frame has reached the screen.
func (m *Model) Shown(now time.Time) {
	if !m.onScreen && !m.consent.askedAt.IsZero() {
		m.consent.askedAt = now // a window that was still opening could not get the keyboard
	}
	m.onScreen = true
	if m.active != nil {
		m.consent.shown(now)
		m.active.Seen = true
	}
	m.report(now)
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
