package ring

import "time"

// A Surface is a kind of place where the person answers.
type Surface string

// The surfaces.
const (
	Window   Surface = "window"
	Terminal Surface = "terminal"
	Relay    Surface = "attach" // the desktop that this machine is attached to
	Phone    Surface = "phone"
)

// A State is what can change about an open ring, other than its draft.
type State struct {
	// Cancelled means that the agent has stopped waiting, but can still get an answer.
	Cancelled bool `json:"cancelled,omitempty"`
	// Unawaited means that the ring is as open as any, but nobody is waiting for it now.
	Unawaited bool `json:"unawaited,omitempty"`
	// Plain means that drawing this ring, or one beside it, has crashed a window.
	Plain bool `json:"plain,omitempty"`
	// IsOver means that the tab stays only for its draft, which cannot be sent.
	IsOver bool `json:"isOver,omitempty"`
	// Trouble says why a ring that should have ended is still there.
	Trouble   string    `json:"trouble,omitempty"`
	Countdown Countdown `json:"-"`
	// Push is set only for the phone.
	Push Push `json:"push,omitempty"`
}

// WaitNotice tells the person that no agent is waiting, and what becomes of an
// answer. It is empty if one is, or if the ring is only there to be read.
func (s State) WaitNotice(r Request) string {
	switch {
	case s.Cancelled:
		return "The agent has stopped waiting. You can still answer: it can collect that when it next uses Ring."
	case s.Unawaited && (r.TakesText() || !r.IsNotice()):
		return "No agent is waiting right now. Your answer is kept until it is collected."
	}
	return ""
}

// A Change tells a surface what became of a ring.
type Change struct {
	Kind ChangeKind
	ID   string
	// Request and Draft come with Opened.
	Request Request
	Draft   Draft
	// State comes with Opened and Changed.
	State State
	// Why comes with Closed, in words for the person.
	Why string
}

// ChangeKind is the kind of a Change.
type ChangeKind int

// The kinds of Change. A new daemon repeats Opened for the rings that a surface has.
const (
	Opened ChangeKind = iota
	Changed
	Closed
)

// Saved is all that a new daemon needs to bring a shown ring back.
type Saved struct {
	Request Request `json:"request"`
	Draft   Draft   `json:"draft"`
	// Relayed means that an attached desktop has shown the ring, and may hold a draft.
	Relayed bool `json:"relayed,omitempty"`
	// PutAway is the ring's own snooze.
	PutAway Pause `json:"putAway,omitzero"`
	// Recorded is the time of an entry in the history that the ring's end replaces.
	Recorded time.Time `json:"recorded,omitzero"`
}
