package surface

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/wire"
)

const (
	// replyLimit is how long the daemon may take over a greeting or an answer.
	replyLimit = 10 * time.Second
	flushLimit = time.Second
	// maxFailedStarts is how many daemons in a row may go before they have said anything.
	maxFailedStarts = 5
)

var errSilent = fmt.Errorf("no reply came from Ring's daemon within %v", replyLimit)

// An Update is all that the daemon has said since the last one.
type Update struct {
	Changes []ring.Change
	Bell    BellState
	// Summoned means that the person asked for the window.
	Summoned bool
}

// A Client is a surface's connection to the daemon. It connects in the
// background, and again to a new daemon if that one dies. One goroutine at a
// time may call it.
type Client struct {
	hello   Message
	dial    func() (io.ReadWriteCloser, error)
	cleanUp func()
	updated chan struct{}

	// ended is cancelled, with the cause, when no more updates will come.
	ended     context.Context
	end       context.CancelCauseFunc
	closing   chan struct{}
	closeOnce sync.Once
	closed    chan struct{}

	mu      sync.Mutex
	pending Update
	pinged  bool                    // and Take has yet to reply
	open    map[string]ring.Request // the rings that the surface has been told of
	// drafts holds what Keep has sent, in case it is lost with its daemon and the spool.
	drafts  map[string]ring.Draft
	session *session // nil between connections
	// connected closes when session is next set.
	connected chan struct{}
}

// A session is one connection that the daemon has greeted.
type session struct {
	*Conn
	replies chan Message
}

var errBye = errors.New("the daemon has no more use for this surface")

// NewClient connects through dial. It calls cleanUp once it will not connect again.
func NewClient(name string, identity Identity, dial func() (io.ReadWriteCloser, error), cleanUp func()) *Client {
	c := &Client{
		hello: Message{Kind: Hello, ID: name, Protocol: Protocol, Identity: identity}, dial: dial, cleanUp: sync.OnceFunc(cleanUp),
		updated: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan struct{}),
		connected: make(chan struct{}), open: map[string]ring.Request{}, drafts: map[string]ring.Draft{},
	}
	c.ended, c.end = context.WithCancelCause(context.Background())
	go func() {
		defer close(c.closed)
		defer c.cleanUp()
		c.run()
	}()
	return c
}

// Updated signals that Take has news. The first signal means that every open ring has come.
func (c *Client) Updated() <-chan struct{} { return c.updated }

// Take returns the news. The daemon ends a window that stops calling it.
func (c *Client) Take() (update Update) {
	c.mu.Lock()
	defer c.mu.Unlock()
	update = c.pending
	c.pending = Update{Bell: update.Bell}
	if c.pinged && c.session != nil {
		c.session.Send(Message{Kind: Pong})
	}
	c.pinged = false
	return update
}

// Done closes when the surface is to take its last update, and Close.
func (c *Client) Done() <-chan struct{} { return c.ended.Done() }

// Err says why Done closed. It is nil if the daemon only had no more use for the surface.
func (c *Client) Err() error {
	if err := context.Cause(c.ended); !errors.Is(err, errBye) {
		return err
	}
	return nil
}

// Close hangs up, after what has been sent is written.
func (c *Client) Close() {
	c.end(errBye)
	c.closeOnce.Do(func() { close(c.closing) })
	<-c.closed
}

func (c *Client) run() {
	for failedStarts := 0; c.ended.Err() == nil; {
		stream, err := c.dial()
		switch {
		case err != nil:
			c.end(err)
		case c.serve(stream):
			failedStarts = 0
		case failedStarts == maxFailedStarts:
			c.end(errors.New("the daemon keeps ending: see daemon.log in the spool"))
		default:
			failedStarts++
		}
	}
}

// serve runs one connection, and reports whether the daemon greeted it.
func (c *Client) serve(stream io.ReadWriteCloser) (greeted bool) {
	defer stream.Close()
	s := &session{Conn: wire.New[Message](stream, stream, wire.Options{}), replies: make(chan Message, 1)}
	defer s.Cut(nil)
	defer c.setSession(nil)
	c.hello.Identity.HasRings = len(c.open) > 0
	s.Send(c.hello)
	var batch []Message
	for overdue := time.After(replyLimit); ; {
		select {
		case m := <-s.Incoming:
			switch {
			case m.Kind == Reply:
				s.replies <- m
			case m.Kind == Synced:
				if !greeted {
					c.setSession(s)
				}
				c.publish(batch, !greeted)
				batch = nil
				greeted = true
				overdue = nil
			case m.Kind == Bye && m.Reason != "":
				c.end(errors.Join(errors.New(m.Reason), c.recordDrafts()))
				return greeted
			case m.Kind == Bye:
				c.cleanUp() // a window on a stalled display is slow to close
				c.end(errBye)
			default:
				batch = append(batch, m)
			}
		case <-overdue:
			c.end(errSilent)
			return false
		case <-s.Done():
			return greeted
		case <-c.closing:
			s.Flush(flushLimit)
			return greeted
		}
	}
}

func (c *Client) setSession(s *session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.session = s
	if s != nil {
		close(c.connected)
		c.connected = make(chan struct{})
	}
}

// publish adds a batch to the pending update. A connection's first batch holds
// every open ring, so a ring that it lacks has closed since the last connection.
func (c *Client) publish(batch []Message, first bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var missing map[string]ring.Request
	if first {
		missing = maps.Clone(c.open)
	}
	for _, m := range batch {
		switch m.Kind {
		case Bell:
			c.pending.Bell = m.Bell
			c.hello.Identity.HoldsMute = m.Bell.Silence.Held && c.hello.Identity.Surface == ring.Window
		case Show:
			c.pending.Summoned = true
		case Ping:
			c.pinged = true
		default:
			delete(missing, m.ID)
			c.addChange(m.change(time.Now()))
		}
	}
	for id := range missing {
		if draft := c.drafts[id]; !draft.IsEmpty() {
			c.session.Send(Message{Kind: Draft, ID: id, Draft: draft}) // for the history
		}
		c.addChange(ring.Change{Kind: ring.Closed, ID: id, Why: ring.Ending("", "")})
	}
	select {
	case c.updated <- struct{}{}:
	default:
	}
}

func (c *Client) addChange(change ring.Change) {
	c.pending.Changes = append(c.pending.Changes, change)
	c.hello.Identity.AwaitsRing = false
	switch change.Kind {
	case ring.Opened:
		c.open[change.ID] = change.Request
	case ring.Closed:
		delete(c.open, change.ID)
		delete(c.drafts, change.ID)
	}
}

// recordDrafts is for a window that the daemon has refused. One of another
// version may be unable to read the drafts in the spool, and delete them.
func (c *Client) recordDrafts() (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, draft := range c.drafts {
		if !draft.IsEmpty() {
			entry := history.NewEntry(id, c.open[id], ring.Outcome{Status: ring.NotShown}, draft, time.Now())
			err = errors.Join(err, history.Record(entry, time.Time{}))
		}
	}
	return err
}
