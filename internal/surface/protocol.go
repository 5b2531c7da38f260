// Package surface is the protocol between the daemon and the places where the
// person answers, and a surface's end of it. A surface is told that a ring
// opened, changed or closed, and sends back what the person did. It decides nothing.
package surface

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/wire"
)

// Protocol is the version of these messages. Both ends must have the same.
const Protocol = 2

// A Conn is one connection between the daemon and a surface.
type Conn = wire.Conn[Message]

// Kind is the kind of a Message.
type Kind string

// From a surface. Submit, Mute, Snooze and Show get a Reply.
const (
	Hello   Kind = "hello"
	Shown   Kind = "shown"
	Draft   Kind = "draft" // from a window, where it also means Shown
	Submit  Kind = "submit"
	Touched Kind = "touched"
	Mute    Kind = "mute"
	Snooze  Kind = "snooze"
	Drawing Kind = "drawing" // a window is about to draw this ring, so a crash is its fault
	Failed  Kind = "failed"  // a window cannot open, and why
	Show    Kind = "show"    // from a command, and passed on to a window
	Pong    Kind = "pong"    // a window has taken the update that held a Ping
	Writing Kind = "writing" // on the phone, whose drafts the daemon does not get
	// Unreachable says why a ring cannot get to the phone, or with no reason that it can again.
	Unreachable Kind = "unreachable"
)

// From the daemon.
const (
	Opened  Kind = "opened"
	Changed Kind = "changed"
	Closed  Kind = "closed"
	Bell    Kind = "bell"
	Ping    Kind = "ping"
	Synced  Kind = "synced" // ends each batch of the five above, or of Show
	Reply   Kind = "reply"
	Bye     Kind = "bye" // the surface is to exit, with a reason if it was refused
)

// An Identity says what a surface is.
type Identity struct {
	// Surface is empty for a command that wants no rings.
	Surface ring.Surface `json:"surface,omitempty"`
	Display ring.Display `json:"display,omitzero"`
	// Process is a window's, so that the daemon can end one that hangs. Connect sets it.
	Process ring.Process `json:"process,omitzero"`
	// AwaitsRing keeps a window that has no ring until its first has come.
	AwaitsRing bool `json:"awaitsRing,omitempty"`
	// Watches is set by a terminal that someone is watching, so that rings need no window.
	Watches bool `json:"watches,omitempty"`
	// HasRings is set by a surface that has rings from an earlier daemon.
	HasRings bool `json:"hasRings,omitempty"`
	// HoldsMute is set by a window that an earlier daemon had muted until it closes.
	HoldsMute bool `json:"holdsMute,omitempty"`
}

// BellState is what a window plays and shows of the bell. A terminal that watches gets it too.
type BellState struct {
	Ringing bool         `json:"ringing,omitempty"`
	Urgency ring.Urgency `json:"urgency,omitempty"`
	Silence ring.Silence `json:"silence,omitzero"`
}

// A Message has the fields that its kind needs.
type Message struct {
	Kind Kind `json:"kind"`
	// ID is a ring's, or in Hello the name of the surface's lock.
	ID string `json:"id,omitempty"`

	Protocol int      `json:"protocol,omitempty"`
	Identity Identity `json:"identity,omitzero"`

	Request *ring.Request `json:"request,omitempty"`
	Draft   ring.Draft    `json:"draft,omitzero"`
	Outcome ring.Outcome  `json:"outcome,omitzero"`
	Bell    BellState     `json:"bell,omitzero"`

	// Pause comes with Mute and Snooze, which an ID limits to one ring. Held makes a mute last until the last window closes.
	Pause ring.Pause `json:"pause,omitzero"`
	Held  bool       `json:"held,omitempty"`

	// Digest comes with the phone's Submit: see ring.Request.Digest.
	Digest string `json:"digest,omitempty"`

	State ring.State `json:"state,omitzero"`
	// Countdown is relative to the moment of sending, since the two ends share no monotonic clock.
	Countdown *countdown `json:"countdown,omitempty"`

	Reason string `json:"reason,omitempty"`
	Late   bool   `json:"late,omitempty"`
}

type countdown struct {
	Left   time.Duration `json:"left"`
	Paused time.Duration `json:"paused"`
}

// WithState returns the message with a ring's state as it is at now.
func (m Message) WithState(state ring.State, now time.Time) Message {
	m.State = state
	if c := state.Countdown; !c.IsZero() {
		m.Countdown = &countdown{Left: c.Remaining(now), Paused: max(0, c.RunsFrom.Sub(now))}
	}
	return m
}

// change converts Opened, Changed or Closed, as received at now.
func (m Message) change(now time.Time) ring.Change {
	change := ring.Change{Kind: ring.Changed, ID: m.ID, Draft: m.Draft, State: m.State, Why: m.Reason}
	if m.Countdown != nil {
		change.State.Countdown = ring.Countdown{Left: m.Countdown.Left, RunsFrom: now.Add(m.Countdown.Paused)}
	}
	if m.Kind == Closed {
		change.Kind = ring.Closed
	} else if m.Request != nil {
		change.Kind = ring.Opened
		change.Request = *m.Request
	}
	return change
}
