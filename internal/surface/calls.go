package surface

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// Shown says that a ring is before the person. Like the others that return
// nothing, it is dropped while no daemon is connected: the next one opens each
// ring again, and the surface then repeats it.
func (c *Client) Shown(id string) { c.send(Message{Kind: Shown, ID: id}) }

// Keep is Shown for a window, with the tab's draft. It reports whether a daemon was connected.
func (c *Client) Keep(id string, draft ring.Draft) bool {
	c.noteDraft(id, draft)
	return c.send(Message{Kind: Draft, ID: id, Draft: draft}) != nil
}

func (c *Client) noteDraft(id string, draft ring.Draft) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, isOpen := c.open[id]; isOpen {
		c.drafts[id] = draft
	}
}

// Touch notes real input, which rests the bell.
func (c *Client) Touch() { c.send(Message{Kind: Touched}) }

// Mute silences the bell for that time, and if held also until the last window closes.
func (c *Client) Mute(mute ring.Pause, held bool) error {
	return c.call(Message{Kind: Mute, Pause: mute, Held: held})
}

// Snooze puts every window away for that time.
func (c *Client) Snooze(snooze ring.Pause) error { return c.call(Message{Kind: Snooze, Pause: snooze}) }

// PutAway snoozes one ring.
func (c *Client) PutAway(id string, pause ring.Pause) error {
	return c.call(Message{Kind: Snooze, ID: id, Pause: pause})
}

// Drawing names the ring that a crash from now on is to be blamed on.
func (c *Client) Drawing(id string) {
	if s := c.send(Message{Kind: Drawing, ID: id}); s != nil {
		s.Flush(flushLimit)
	}
}

// Submit answers or dismisses a ring, and waits for the daemon's verdict. After
// an error other than ring.ErrLate, the ring is still open.
func (c *Client) Submit(id string, outcome ring.Outcome) error {
	c.noteDraft(id, ring.Draft{}) // the outcome carries it
	return c.call(Message{Kind: Submit, ID: id, Outcome: outcome})
}

// SubmitFor is Submit for the phone. It is late unless the ring with that id has that digest.
func (c *Client) SubmitFor(id, digest string, outcome ring.Outcome) error {
	return c.call(Message{Kind: Submit, ID: id, Digest: digest, Outcome: outcome})
}

// Writing holds the countdown of a ring that is being answered on the phone.
func (c *Client) Writing(id string) { c.send(Message{Kind: Writing, ID: id}) }

// Unreachable says why a ring cannot get to the phone, or with no reason that it can again.
func (c *Client) Unreachable(id, why string) { c.send(Message{Kind: Unreachable, ID: id, Reason: why}) }

// Show asks a window to take the keyboard: that on the surface's display, or else any.
func (c *Client) Show() error { return c.call(Message{Kind: Show}) }

// Fail says why this window cannot open.
func (c *Client) Fail(cause error) { _ = c.call(Message{Kind: Failed, Reason: cause.Error()}) }

func (c *Client) current() (s *session, next <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session, c.connected
}

func (c *Client) send(m Message) *session {
	s, _ := c.current()
	if s != nil {
		s.Send(m)
	}
	return s
}

// call sends m to each daemon in turn until one replies.
func (c *Client) call(m Message) error {
	overdue := time.After(replyLimit)
	for {
		s, next := c.current()
		var replies chan Message
		if s != nil {
			s.Send(m)
			replies = s.replies
		}
		select {
		case reply := <-replies:
			return reply.refusal()
		case <-next:
		case <-c.closed:
		case <-overdue:
			if s != nil {
				s.Cut(errSilent) // or the next call would get this one's reply
			}
			return errSilent
		}
		select {
		case reply := <-replies: // it came just before the connection ended
			return reply.refusal()
		case <-c.closed:
			return context.Cause(c.ended)
		default:
		}
	}
}

func (m Message) refusal() error {
	if m.Reason == "" {
		return nil
	}
	if m.Late {
		return fmt.Errorf("%w%s", ring.ErrLate, strings.TrimPrefix(m.Reason, ring.ErrLate.Error()))
	}
	return errors.New(m.Reason)
}
