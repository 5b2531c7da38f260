// Package phone is the surface that leads to a paired phone, through an ntfy
// server that is trusted with nothing. It sends the push, tells the page of the
// open rings, and takes its answers to the daemon. See docs/phone.md.
//
// The goroutine that calls serve owns everything. One other listens to the server.
package phone

import (
	"context"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

// A daemon is a surface.Client, or a test's stand-in.
type daemon interface {
	Updated() <-chan struct{}
	Done() <-chan struct{}
	Take() surface.Update
	Shown(id string)
	Writing(id string)
	Unreachable(id, why string)
	SubmitFor(id, digest string, outcome ring.Outcome) error
}

// A server is an ntfy.Client, or a test's stand-in.
type server interface {
	Listen(ctx context.Context, topic, after string, opened func(), got func(ntfy.Message)) error
	Poll(ctx context.Context, topic, after string, got func(ntfy.Message)) error
	Send(ctx context.Context, topic string, data []byte) (id string, err error)
	Notify(ctx context.Context, topic, id, title, text, address string) error
	Withdraw(ctx context.Context, topic, id string) error
	HasForgotten(ctx context.Context, topic string) bool
	HasFewerLeft(ctx context.Context, n int) bool
}

type phone struct {
	savedState
	connection
	pairing pairing.Pairing
	daemon  daemon
	server  server
	store   *store

	readAttachment func(id string, index int) ([]byte, error)
	// inUseFor says how much longer the desktop counts as in use.
	inUseFor func() time.Duration
	// hear is pairing.Pairing.Hear.
	hear func(at time.Time, passesTest bool)
	// stayAwake keeps the machine from sleeping until ctx ends, or for that long.
	stayAwake func(ctx context.Context, limit time.Duration)

	rings []*entry // oldest first
	// isHeard means that a phone is known to have the key.
	isHeard bool
	// isAsked means that a page is waiting for the next list.
	isAsked  bool
	wanted   string // the ticket whose body it asked for
	nextPush string
	listedAt time.Time
	// inUseUntil is when to look at the desktop again.
	inUseUntil time.Time
	// noPushUntil is when to ask again whether the allowance has room for a push.
	noPushUntil time.Time
	emptySince  time.Time
	awakeUntil  time.Time
	letSleep    context.CancelFunc
}

// serve returns when no ring is left and nothing is to be sent. Once unpaired
// ends, it takes no more answers, and only clears the phone.
func (p *phone) serve(ctx, unpaired context.Context) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	select {
	case <-p.daemon.Updated():
		p.update(time.Now())
	case <-p.daemon.Done():
		return
	}
	for digest := range p.Tickets {
		if !slices.ContainsFunc(p.rings, func(e *entry) bool { return e.digest == digest }) {
			p.dropTicket(digest, ring.Ending("", ""))
		}
	}
	jobs := make(chan func())
	p.dial(ctx, jobs)
	clock := time.NewTimer(0)
	for {
		next := p.act(ctx, jobs)
		if p.isDone(time.Now()) {
			return
		}
		clock.Stop()
		if !next.IsZero() {
			clock.Reset(time.Until(next))
		}
		select {
		case <-p.daemon.Updated():
			p.update(time.Now())
		case job := <-jobs:
			if unpaired.Err() == nil {
				job()
			}
		case <-clock.C:
		case <-unpaired.Done():
			for _, e := range slices.Clone(p.rings) {
				p.close(e, "this phone is no longer paired")
			}
			p.isAsked = true
			p.send(ctx)
			return
		case <-p.daemon.Done():
			return
		case <-ctx.Done():
			return
		}
	}
}

// act does what is due, tells the daemon what came of it, and returns when to look again.
func (p *phone) act(ctx context.Context, jobs chan<- func()) time.Time {
	start := time.Now()
	p.send(ctx)
	p.store.save(p.savedState)
	p.keepAwake(ctx)
	for _, e := range p.rings {
		p.report(e)
	}
	if at := p.nextDial(); !at.IsZero() && !at.After(time.Now()) {
		p.dial(ctx, jobs)
	}
	if len(p.rings) > 0 {
		p.emptySince = time.Time{}
	} else if p.emptySince.IsZero() {
		p.emptySince = start
	}
	return ring.Sooner(start, p.nextDial(), p.retryAt, p.inUseUntil, p.noPushUntil, p.PushedAt.Add(pushGap), p.listedAt.Add(listGap), p.exitAt())
}

// exitAt is how long the last messages are tried once no ring is left. The
// page learns of its rings' ends from nobody else, so that list is tried longer.
func (p *phone) exitAt() time.Time {
	switch {
	case p.ListDue && len(p.Asks) > 0:
		return p.emptySince.Add(longWait)
	case p.ListDue || p.ShownPush != "" || len(p.StalePushes) > 0:
		return p.emptySince.Add(shortWait)
	}
	return p.emptySince
}

func (p *phone) isDone(now time.Time) bool {
	if len(p.rings) > 0 || now.Before(p.exitAt()) {
		return false
	}
	p.Asks = nil // a page that is still open asks again at the next push
	p.store.save(p.savedState)
	return true
}

// report tells the daemon whether the ring has reached the phone, or cannot.
// Only a try that began at its deadline or later can give a ring up.
func (p *phone) report(e *entry) {
	if !e.shown && (e.Pushed || e.state.Push == ring.PushHeld) && p.connected {
		e.shown = true
		p.daemon.Shown(e.id)
	}
	why := ""
	if at, cause := p.deadline(e); cause != nil && !p.dialedAt.Before(at) {
		why = cause.Error()
	}
	if why != e.unreachable && !p.isTrying {
		e.unreachable = why
		p.daemon.Unreachable(e.id, why)
	}
}
