package tabs_test

import (
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// A tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A desk drives a model as the window does, on a clock of its own, and is its daemon.
type desk struct {
	*tabs.Model
	t   tester
	now time.Time

	kept     map[string]ring.Draft
	outcomes map[string]ring.Outcome
	broken   error // what the daemon fails with
	tries    int   // calls of Submit
	touches  int
	drawing  string
}

// newDesk has a window that the person has turned to.
func newDesk(t tester) *desk {
	d := &desk{t: t, now: time.Unix(1e9, 0), kept: map[string]ring.Draft{}, outcomes: map[string]ring.Outcome{}}
	d.Model = tabs.New(d)
	d.KeyName = func(tabs.Key) string { return "a key" }
	d.Turn(d.now)
	d.SetFocus(true, d.now)
	return d
}

// ready returns a desk whose tabs are on screen and past the guard.
func ready(t tester, requests ...ring.Request) *desk {
	d := newDesk(t)
	d.arrive(requests...)
	d.wait(time.Second)
	return d
}

func (d *desk) Drawing(id string) { d.drawing = id }
func (d *desk) Touch()            { d.touches++ }

func (d *desk) Mute(ring.Pause, bool) error { return nil }
func (d *desk) Snooze(ring.Pause) error     { return nil }

func (d *desk) PutAway(string, ring.Pause) error { return nil }

func (d *desk) Keep(id string, draft ring.Draft) bool {
	if d.broken == nil {
		d.kept[id] = draft
	}
	return d.broken == nil
}

func (d *desk) Submit(id string, o ring.Outcome) error {
	if earlier, ok := d.outcomes[id]; ok {
		d.t.Fatalf("%s ended twice: %v, then %v", id, earlier, o)
	}
	if d.tries++; d.broken == nil {
		d.outcomes[id] = o
	}
	return d.broken
}

// ask makes a request whose title is also its id.
func ask(title string, options ...string) ring.Request {
	return ring.Request{Question: ring.Question{Title: title, Message: "Well?", Options: options}}
}

func withNote(r ring.Request) ring.Request {
	r.AllowText = true
	return r
}

func permission(title string) ring.Request {
	r := withNote(ask(title, "Allow", "Deny"))
	r.Permission, r.SelectionMode = true, ring.Single
	return r
}

func (d *desk) arrive(requests ...ring.Request) {
	for _, r := range requests {
		d.Apply(ring.Change{Kind: ring.Opened, ID: r.Title, Request: r}, d.now)
	}
	d.Shown(d.now)
}

// withdraw closes a tab from the daemon's side.
func (d *desk) withdraw(id string) {
	d.Apply(ring.Change{Kind: ring.Closed, ID: id}, d.now)
	d.outcomes[id] = ring.Outcome{Status: ring.Withdrawn, Draft: d.kept[id]}
	d.Shown(d.now)
}

// wait lets time pass. It wakes only when Tick says to, and counts how often.
func (d *desk) wait(duration time.Duration) (wakes int) {
	end := d.now.Add(duration)
	for next := d.Tick(d.now); !next.IsZero() && !next.After(end); wakes++ {
		d.now = next
		next = d.Tick(d.now)
		d.Shown(d.now)
	}
	d.now = end
	return wakes
}

// write types a character every tenth of a second.
func (d *desk) write(text string) {
	for _, r := range text {
		d.wait(100 * time.Millisecond)
		d.typeKey(string(r))
		d.Shown(d.now)
	}
}

func (d *desk) typeKey(text string) {
	if !d.Admits(tabs.Input{Act: tabs.Edits}, d.now) {
		return
	}
	if earlier, ok := d.Type(text, 0, d.now); ok {
		d.Write(d.Active().Text+earlier+text, d.now)
	}
}

func (d *desk) tap(k tabs.Key) {
	if d.Admits(tabs.Input{Act: tabs.Decides}, d.now) {
		d.Press(k, d.now)
	}
	d.Shown(d.now)
}

// click acts on something that has never moved.
func (d *desk) click(act func()) {
	if d.Admits(tabs.Input{Act: tabs.Clicks}, d.now) {
		d.Turn(d.now)
		act()
	}
	d.Shown(d.now)
}

func (d *desk) wantOutcome(id, want string) {
	d.t.Helper()
	if o, ok := d.outcomes[id]; !ok || o.String() != want {
		d.t.Fatalf("%s ended as %+v, want %q", id, o, want)
	}
}

// wantOpen checks which tabs are open. The active one has a star before its name.
func (d *desk) wantOpen(want ...string) {
	d.t.Helper()
	var open []string
	for _, t := range d.Tabs() {
		if open = append(open, t.ID); t == d.Active() {
			open[len(open)-1] = "*" + t.ID
		}
	}
	if !slices.Equal(open, want) {
		d.t.Fatalf("the tabs are %q, want %q", open, want)
	}
}

func equal[T comparable](t tester, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %#v, want %#v", what, got, want)
	}
}
