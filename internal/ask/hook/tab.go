package hook

import (
	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/session"
)

// A tab is a ring that can step aside for the terminal, and come back as a new one.
type tab struct {
	start func() *ask.Wait
	// wait is nil until it rings, and again once it has stepped aside.
	wait              *ask.Wait
	isAside, wasAside bool
}

// show rings, or steps aside. The daemon keeps a tab whose draft began at that very moment.
func (t *tab) show(shows bool) {
	switch {
	case t.wait == nil && shows:
		t.wait, t.isAside, t.wasAside = t.start(), false, false
	case t.wait != nil && t.isAside == shows:
		t.isAside, t.wasAside = !shows, true
		t.wait.SetCancelled(t.isAside)
	}
}

// state reads the draft only if it matters, since the person is at the terminal.
func (t *tab) state(needsDraft bool) session.Tab {
	return session.Tab{IsUp: t.wait != nil && !t.isAside, HasDraft: t.wait != nil && needsDraft && t.wait.HasDraft()}
}

// done is nil while there is no ring.
func (t *tab) done() <-chan struct{} {
	if t.wait == nil {
		return nil
	}
	return t.wait.Done()
}

// outcome has no status if the ring is open, or has only stepped aside.
func (t *tab) outcome() ring.Outcome {
	if t.wait == nil || !t.wait.IsDone() {
		return ring.Outcome{}
	}
	outcome := t.wait.Collect()
	if t.wasAside && outcome.Status == ring.Withdrawn {
		t.wait = nil
		return ring.Outcome{}
	}
	return outcome
}
