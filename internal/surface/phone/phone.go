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

const (
	// A ring is given up when the server has failed for shortOutage, or for
	// longOutage if the person has been told of it and may be answering.
	shortOutage = 10 * time.Second
	longOutage  = 5 * time.Minute
	// exitLimit is how long the last messages are tried once no ring is left.
	exitLimit = 30 * time.Second
)

// A daemon is a surface.Client, or a test's stand-in.
type daemon interface {
	Updated() <-chan struct{}
	Done() <-chan struct{}
	Take() surface.Update
	Shown(id string)
	Unreachable(id, why string)
	SubmitFor(id, digest string, outcome ring.Outcome) error
}

// A server is an ntfy.Client, or a test's stand-in.
type server interface {
	Listen(ctx context.Context, topic, after string, opened func(), got func(ntfy.Message)) error
	Send(ctx context.Context, topic string, data []byte) error
	Notify(ctx context.Context, topic, id, title, text, address string) error
	Withdraw(ctx context.Context, topic, id string) error
	HasForgotten(ctx context.Context, topic string) bool
}

type phone struct {
	savedState
	pairing pairing.Pairing
	daemon  daemon
	server  server
	store   *store

	readAttachment func(id string, index int) ([]byte, error)
	// inUseFor says how much longer the desktop counts as in use.
	inUseFor func() time.Duration

	rings     []*entry // oldest first
	connected bool
	// listening and sending are the two ways in which the server can be failing.
	listening, sending outage
	// isAsked means that a page is waiting for the next list.
	isAsked  bool
	wanted   string // the ticket whose body it asked for
	nextPush string
	listedAt time.Time
	// inUseUntil is when to look at the desktop again.
	inUseUntil time.Time
	emptySince time.Time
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
	go p.listen(ctx, p.After, jobs)
	clock := time.NewTimer(0)
	for {
		next := p.sendAndReport(ctx)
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

// sendAndReport sends what is due, tells the daemon what came of it, and returns when to look again.
func (p *phone) sendAndReport(ctx context.Context) time.Time {
	start := time.Now()
	p.send(ctx)
	p.store.save(p.savedState)
	if len(p.rings) > 0 {
		p.emptySince = time.Time{}
	} else if p.emptySince.IsZero() {
		p.emptySince = start
	}
	times := []time.Time{p.sending.retryAt, p.inUseUntil, p.PushedAt.Add(pushGap), p.listedAt.Add(listGap), p.emptySince.Add(exitLimit)}
	for _, e := range p.rings {
		times = append(times, p.report(e, time.Now()))
	}
	return ring.Sooner(start, times...)
}

func (p *phone) isDone(now time.Time) bool {
	hasWork := p.ListDue || p.ShownPush != "" || len(p.StalePushes) > 0
	if len(p.rings) > 0 || hasWork && now.Sub(p.emptySince) < exitLimit {
		return false
	}
	p.Asks = nil // a page that is still open asks again at the next push
	p.store.save(p.savedState)
	return true
}

// report tells the daemon whether the ring has reached the phone, or cannot. It
// returns when an outage will have lasted too long for the ring.
func (p *phone) report(e *entry, now time.Time) (deadline time.Time) {
	if !e.shown && (e.Pushed || e.state.Push == ring.PushHeld) && p.connected {
		e.shown = true
		p.daemon.Shown(e.id)
	}
	limit := shortOutage
	if e.Pushed || e.Listed || e.shown {
		limit = longOutage
	}
	why := ""
	if failing := p.failing(); failing.cause != nil {
		deadline = later(failing.since, e.opened).Add(limit)
		if !now.Before(deadline) {
			why = failing.cause.Error()
		}
	} else if p.isAllowanceUsed(now) && !e.Pushed && !e.Fetched {
		why = errAllowanceUsed.Error()
	}
	if why != e.unreachable {
		e.unreachable = why
		p.daemon.Unreachable(e.id, why)
	}
	return deadline
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
