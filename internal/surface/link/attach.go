package link

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/wire"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const (
	// loginLimit leaves time to type a password.
	loginLimit = time.Minute
	stopLimit  = 10 * time.Second
	minBackoff = 500 * time.Millisecond
	maxBackoff = 15 * time.Second
)

// A Route is the way to one far machine.
type Route struct {
	// Command runs its further arguments on that machine.
	Command []string
	// Program is the far ring-mcp.
	Program string
	// Host labels the machine's tabs. The machine has no say in it.
	Host string
}

// An attacher is the desktop's end of the link.
type attacher struct {
	Route
	log  io.Writer
	self *ipc.Owner
	far  farRings
	// reached is whether a relay has ever answered. Until then a failure is
	// more likely a mistake than a break.
	reached bool
	// stopping is set for the last connection, which only says bye.
	stopping bool
	backoff  time.Duration
}

// Attach shows a far machine's rings until ctx ends, and reconnects after a break.
func Attach(ctx context.Context, route Route, log io.Writer) error {
	if err := config.CheckVariables(); err != nil {
		return err
	}
	spool, err := ipc.Open()
	if err != nil {
		return err
	}
	a := &attacher{Route: route, log: log, self: spool.NewOwner(), backoff: minBackoff}
	a.far = farRings{host: route.Host, log: log, rings: map[string]*farRing{}, changed: make(chan struct{}, 1)}
	defer a.self.Close()
	defer a.far.closeAll()
	for ctx.Err() == nil {
		a.announce(false)
		err := a.connect(ctx)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
		case !a.reached || errors.As(err, new(finalRefusal)):
			return fmt.Errorf("cannot attach to %s: %w", a.Host, err)
		default:
			a.announce(false)
			a.logf("The link to %s is down (%v). Trying again in %v.", a.Host, err, a.backoff)
			select {
			case <-time.After(a.backoff):
			case <-ctx.Done():
			}
			a.backoff = min(2*a.backoff, maxBackoff)
		}
	}
	if a.reached {
		a.reconnectToStop()
	}
	return nil
}

// reconnectToStop connects once more, only to stop cleanly: the link was down, or Ctrl-C
// ended its command too.
func (a *attacher) reconnectToStop() {
	a.stopping = true
	ctx, cancel := context.WithTimeout(context.Background(), stopLimit)
	defer cancel()
	if a.connect(ctx) != nil {
		a.logf("%s cannot be reached, so its rings wait for the next attach, for up to a day. "+
			"Answers that it did not get are in `ring-mcp history`.", a.Host)
	}
}

func (a *attacher) logf(format string, args ...any) {
	fmt.Fprintln(a.log, ring.RevealLine(fmt.Sprintf(format, args...)))
}

func (a *attacher) announce(connected bool) {
	_ = a.self.Announce(ipc.Link{Host: a.Host, Connected: connected}) // only doctor would miss it
}

// connect runs one connection. It returns nil only after a clean stop.
func (a *attacher) connect(ctx context.Context) error {
	t, err := a.start()
	if err != nil {
		return err
	}
	defer t.stop()
	greeting, err := t.Next(ctx, loginLimit)
	if err != nil {
		return a.explain(t, err)
	}
	if greeting.Kind == refused {
		return a.refusal(greeting)
	}
	if greeting.Kind != hello || greeting.Protocol != protocol {
		t.isMuted.Store(true) // its relay would complain of the hang-up
		return finalRefusal(fmt.Sprintf("its Ring (%s) speaks link version %d, and this one (%s) speaks %d: install the same release on both machines",
			ring.Shorten(greeting.Release, 40), greeting.Protocol, ring.Release, protocol))
	}
	t.Send(message{Kind: hello, ID: a.self.Name})
	a.far.reconnected()
	return a.serve(ctx, t.conn, time.Since(greeting.Now))
}

func (a *attacher) serve(ctx context.Context, c *conn, skew time.Duration) error {
	var attachedAt time.Time
	for {
		select {
		case m := <-c.Incoming:
			if m.Kind == refused {
				return a.refusal(m)
			}
			a.far.receive(c, m, skew)
			if m.Kind == synced && a.stopping {
				return a.leave(c)
			}
			if m.Kind == synced && attachedAt.IsZero() {
				attachedAt = time.Now()
				a.reached = true
				a.announce(true)
				a.logf("Attached to %s: its rings appear on this desktop. Ctrl-C detaches.", a.Host)
			}
		case <-a.far.changed:
			a.far.report(c)
		case <-c.Done():
			if !attachedAt.IsZero() && time.Since(attachedAt) > wire.PingInterval { // a link that flaps keeps backing off
				a.backoff = minBackoff
			}
			if err := context.Cause(c); !errors.Is(err, io.EOF) {
				return err
			}
			return errors.New("the connection closed")
		case <-ctx.Done():
			return a.leave(c)
		}
	}
}

func (a *attacher) refusal(m message) error {
	reason := ring.RevealLine(ring.Shorten(m.Reason, 500))
	if !m.Retry {
		return finalRefusal(reason)
	}
	a.reached = true
	return errors.New(reason)
}

// leave hands over the last answers, and waits for the relay to end its lease.
func (a *attacher) leave(c *conn) error {
	a.far.report(c)
	c.Send(message{Kind: bye})
	for deadline := time.Now().Add(handoverLimit); ; {
		m, err := c.Next(context.Background(), time.Until(deadline))
		if err != nil {
			return err
		}
		if m.Kind == fetch && a.far.serveFile(c, m) { // an answer's files take as long as they take
			deadline = time.Now().Add(wire.SilenceLimit)
		}
		if m.Kind == bye {
			a.logf("Detached from %s.", a.Host)
			return nil
		}
	}
}
