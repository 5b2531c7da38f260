// Package link brings another machine's rings to this desktop. Attach runs on
// the desktop, Relay on the far side as a surface of its daemon, and they talk over
// the standard streams of any command that joins the two.
package link

import (
	"io"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/wire"
)

const (
	// protocol is the version of the messages and of the requests in them. Both ends must have the same.
	protocol = 2

	// Each end marks its lines, so that a login script's are passed over.
	relayMark  = "ring-mcp-relay "
	attachMark = "ring-mcp-attach "

	maxID = 255
)

type kind string

// Both ends send hello, and bye for a clean stop.
const (
	hello kind = "hello"
	bye   kind = "bye"

	// Attach fetches a ring's attachments, and the relay the files of its answer.
	fetch   kind = "fetch"
	fetched kind = "fetched"

	// From the relay.
	refused   kind = "refused"   // it will not serve, and why
	opened    kind = "opened"    // a ring is open; repeated after a reconnect, and when Unawaited changes
	synced    kind = "synced"    // it serves, and every open ring has been sent
	cancelled kind = "cancelled" // the caller stopped waiting
	closed    kind = "closed"    // the outcome is stored, or the caller died

	// From attach.
	shown kind = "shown"
	ended kind = "ended" // repeated until the ring is closed
)

type message struct {
	Kind kind   `json:"kind"`
	ID   string `json:"id,omitempty"`

	Protocol int       `json:"protocol,omitempty"`
	Release  string    `json:"release,omitempty"`
	Now      time.Time `json:"now,omitzero"`

	Reason string `json:"reason,omitempty"`
	Retry  bool   `json:"retry,omitempty"`

	// Unawaited comes with opened.
	Unawaited bool `json:"unawaited,omitempty"`

	Request ring.Request `json:"request,omitzero"`
	Outcome ring.Outcome `json:"outcome,omitzero"`
	Chunk   chunk        `json:"chunk,omitzero"`
}

// A conn is one connection between attach and its relay.
type conn = wire.Conn[message]

func newConn(r io.Reader, w io.Writer, mine, theirs string) *conn {
	return wire.New[message](r, w, wire.Options{Mine: mine, Theirs: theirs, Ping: `{"kind":"ping"}`})
}
