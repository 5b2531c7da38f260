package phone

import (
	"context"
	"errors"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

const (
	// A ring is given up after shortWait, or after longWait if the person has
	// been told of it and may be answering.
	shortWait = 30 * time.Second
	longWait  = 5 * time.Minute
	// lastLook is how long before a countdown ends the server is asked for an answer.
	lastLook = 5 * time.Second
	// steadyTime is how long things must have worked for a failure to start a new outage.
	steadyTime = 10 * time.Second
	dialGap    = time.Second / 2
)

var errNeverHeard = errors.New("the phone has not been heard from since it was paired: open the link that `ring-mcp phone link` prints, or run `ring-mcp phone off`")

// A connection is the way to the server, with the one back-off of all requests.
type connection struct {
	// hangUp is nil while nothing listens.
	hangUp   context.CancelFunc
	dialedAt time.Time
	// connected means that all which waited on the server has been read.
	connected bool
	// isTrying is set from a dial until it is known whether reading and sending work.
	isTrying bool

	// failure is nil unless the last try failed.
	failure                        error
	failingSince, retryAt, endedAt time.Time
}

// tried notes what came of a try.
func (c *connection) tried(err error, now time.Time) {
	switch {
	case err == nil && c.failure != nil:
		c.endedAt = now
	case err != nil && c.failure == nil && now.Sub(c.endedAt) > steadyTime:
		c.failingSince = now
	}
	if err != nil {
		c.retryAt = now.Add(ntfy.Pause(err, now.Sub(c.failingSince)))
	}
	c.failure = err
	c.isTrying = false
}

// deadline says when the ring is to be given up if nothing changes, and why. With no reason, it waits.
func (p *phone) deadline(e *entry) (at time.Time, why error) {
	since := later(p.failingSince, e.opened)
	switch {
	case errors.Is(p.failure, ntfy.ErrAllowanceUsed) && !e.Fetched:
		return since, p.failure
	case p.failure != nil && p.isHeard && (e.Pushed || e.Listed || e.shown):
		return since.Add(longWait), p.failure
	case p.failure != nil:
		return since.Add(shortWait), p.failure
	case e.lacksAllowance && !e.Pushed && !e.Fetched:
		return e.opened, ntfy.ErrAllowanceUsed
	case !p.isHeard && !e.request.TestsPhone:
		return e.opened.Add(shortWait), errNeverHeard
	}
	return time.Time{}, nil
}

// nextDial is when to connect afresh, or zero. Whatever the back-off says, the server is
// tried for each new ring and before any ring ends, since an answer may be waiting there.
func (p *phone) nextDial() (next time.Time) {
	if p.isTrying {
		return next
	}
	if p.hangUp == nil {
		next = later(p.retryAt, p.dialedAt.Add(dialGap))
	}
	consider := func(moment time.Time) {
		if moment.After(p.dialedAt) && (next.IsZero() || moment.Before(next)) {
			next = later(moment, p.dialedAt.Add(dialGap))
		}
	}
	for _, e := range p.rings {
		at, _ := p.deadline(e)
		consider(at)
		if p.failure != nil {
			consider(e.opened)
		}
		if c := e.state.Countdown; e.Listed && !c.IsZero() {
			consider(c.End().Add(-lastLook))
		}
	}
	return next
}

// dial reads what waits on the server and then listens, in place of any earlier connection.
func (p *phone) dial(ctx context.Context, jobs chan<- func()) {
	p.disconnect()
	ctx, p.hangUp = context.WithCancel(ctx)
	p.dialedAt = time.Now()
	p.isTrying = true
	post := func(job func()) {
		select {
		case jobs <- func() {
			if ctx.Err() == nil {
				job()
			}
		}:
		case <-ctx.Done():
		}
	}
	topic, after := p.pairing.Topic(pairing.ToMachine), p.After
	got := func(m ntfy.Message) {
		after = m.ID
		post(func() { p.receive(m) })
	}
	opened := func() {
		post(func() {
			p.connected = true
			p.retryAt = time.Time{}
			p.checkPush(ctx)
		})
	}
	go func() {
		// A stream does not say where its old messages end.
		err := p.server.Poll(ctx, topic, after, got)
		if err == nil {
			err = p.server.Listen(ctx, topic, after, opened, got)
		}
		post(func() {
			p.disconnect()
			p.tried(err, time.Now())
		})
	}()
}

func (c *connection) disconnect() {
	if c.hangUp != nil {
		c.hangUp()
	}
	c.hangUp = nil
	c.connected = false
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
