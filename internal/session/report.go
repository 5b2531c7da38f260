package session

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/attention"
)

// A Report is the end of a turn that may ring. The zero value never does.
type Report struct {
	// Took is the turn's length.
	Took time.Duration
	// IsLong is set if it rings unless the person is there. Otherwise it does only while they are away, from Due on.
	IsLong bool
	Due    time.Time
}

// A Tab is what a hook knows of its report's.
type Tab struct{ IsUp, HasDraft bool }

// A Verdict is what a report needs at one moment.
type Verdict int

// The verdicts. A turn is held only while its report is Coming or Showing.
const (
	Over   Verdict = iota // it has been seen
	NotYet                // they are there, or may be
	Coming                // they are away, and it is not due yet
	Showing
)

// Judge is asked again at each sample, until the report is over or its tab has ended.
func (r Report) Judge(p attention.Person, tab Tab, now time.Time) Verdict {
	isSeen := p.IsSure || p.HasSeen && !r.IsLong // a guess must not cost a long turn its ring
	switch {
	case r == Report{} || isSeen && p.HasTyped && !tab.HasDraft:
		return Over
	case tab.HasDraft, tab.IsUp && !p.HasStayed: // other input may be on its way to the tab
		return Showing
	case isSeen:
		return Over
	case p.State == attention.There, p.State == attention.Unknown && (!r.IsLong || p.HasTyped):
		return NotYet
	case now.Before(r.Due):
		return Coming
	}
	return Showing
}

// Holds reports whether the client waits for the hook: for a reply to a report that rings
// or is about to, or for the agent's own rings. Typing in the terminal ends both.
func (a Action) Holds(p attention.Person, v Verdict) bool {
	return a.NoReply == "" && !p.HasTyped && (v >= Coming || a.Await != nil)
}
