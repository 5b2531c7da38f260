// Package phone is the surface that leads to a paired phone, through an ntfy
// server that is trusted with nothing. It sends the push, tells the page of the
// open rings, and takes its answers to the daemon. See docs/phone.md.
//
// The goroutine that calls serve owns everything. One other listens to the server.
package phone

import (
	"context"
	"crypto/rand"
	"slices"
	"sort"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/pairing"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
)

const (
	// A ring is given up when the server has failed for firstPatience, or for
	// laterPatience if the person has been told of it and may be answering.
	firstPatience = 10 * time.Second
	laterPatience = 5 * time.Minute
	// partingLimit is how long the last messages are tried once no ring is left.
	partingLimit = 30 * time.Second
)

// A board is the daemon, as surface.Client reaches it.
type board interface {
	Updated() <-chan struct{}
	Done() <-chan struct{}
	Take() surface.Update
	Shown(id string)
	Unreachable(id, why string)
	SubmitFor(id, digest string, outcome ring.Outcome) error
}

// A carrier is the server, as ntfy.Client reaches it.
type carrier interface {
	Listen(ctx context.Context, topic, after string, opened func(), got func(ntfy.Message)) error
	Send(ctx context.Context, topic string, data []byte) error
	Notify(ctx context.Context, topic, id, title, text, address string) error
	Withdraw(ctx context.Context, topic, id string) error
	HasForgotten(ctx context.Context, topic string) bool
}

// An entry is an open ring.
type entry struct {
	*ticket
	id, digest string
	request    ring.Request
	state      ring.State
	opened     time.Time

	// body is nil until it is needed.
	body *body
	// given means that the pages which have asked so far were sent the body.
	given bool

	// What the daemon has been told.
	shown       bool
	unreachable string
}

type phone struct {
	memory
	pairing pairing.Pairing
	board   board
	carrier carrier
	store   *store

	readAttachment func(id string, index int) ([]byte, error)
	// inUseFor says how much longer the desktop counts as in use.
	inUseFor func() time.Duration

	rings     []*entry // oldest first
	connected bool
	// listening and sending are the two ways in which the server can be failing.
	listening, sending outage
	// isAsked means that a page is waiting for the list that is owed.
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
	case <-p.board.Updated():
		p.update(time.Now())
	case <-p.board.Done():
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
		next := p.settle(ctx)
		if p.isDone(time.Now()) {
			return
		}
		clock.Stop()
		if !next.IsZero() {
			clock.Reset(time.Until(next))
		}
		select {
		case <-p.board.Updated():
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
		case <-p.board.Done():
			return
		case <-ctx.Done():
			return
		}
	}
}

// settle sends what is due, tells the daemon what came of it, and returns when to look again.
func (p *phone) settle(ctx context.Context) time.Time {
	start := time.Now()
	p.send(ctx)
	p.store.save(p.memory)
	if len(p.rings) > 0 {
		p.emptySince = time.Time{}
	} else if p.emptySince.IsZero() {
		p.emptySince = start
	}
	times := []time.Time{p.sending.retryAt, p.inUseUntil, p.PushedAt.Add(pushGap), p.listedAt.Add(listGap), p.emptySince.Add(partingLimit)}
	for _, e := range p.rings {
		times = append(times, p.report(e, time.Now()))
	}
	return ring.Sooner(start, times...)
}

func (p *phone) isDone(now time.Time) bool {
	hasWork := p.Owes || p.Standing != "" || len(p.Stale) > 0
	if len(p.rings) > 0 || hasWork && now.Sub(p.emptySince) < partingLimit {
		return false
	}
	p.Asks = nil // a page that is still open asks again at the next push
	p.store.save(p.memory)
	return true
}

// report tells the daemon whether the ring has reached the phone, or cannot. It
// returns when its patience ends.
func (p *phone) report(e *entry, now time.Time) (deadline time.Time) {
	if !e.shown && (e.Pushed || e.state.Push == ring.PushHeld) && p.connected {
		e.shown = true
		p.board.Shown(e.id)
	}
	patience := firstPatience
	if e.Pushed || e.Listed || e.shown {
		patience = laterPatience
	}
	why := ""
	if failing := p.failing(); failing.cause != nil {
		deadline = later(failing.since, e.opened).Add(patience)
		if !now.Before(deadline) {
			why = failing.cause.Error()
		}
	} else if p.isSpent(now) && !e.Pushed && !e.Fetched {
		why = errSpent.Error()
	}
	if why != e.unreachable {
		e.unreachable = why
		p.board.Unreachable(e.id, why)
	}
	return deadline
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (p *phone) update(now time.Time) {
	for _, change := range p.board.Take().Changes {
		e := p.find(func(e *entry) bool { return e.id == change.ID })
		switch {
		case change.Kind == ring.Opened:
			p.open(e, change, now)
		case e == nil:
		case change.Kind == ring.Closed:
			p.close(e, change.Why)
		default:
			p.Owes = p.Owes || e.Listed && e.state.Abandoned != change.State.Abandoned
			e.state = change.State
		}
	}
}

// open takes a ring in. A new daemon repeats those that are known.
func (p *phone) open(known *entry, change ring.Change, now time.Time) {
	digest := change.Request.Digest(change.ID)
	if known != nil && known.digest == digest {
		known.state = change.State
		known.shown = false
		known.unreachable = ""
		return
	}
	if known != nil {
		p.close(known, ring.Ending("", ""))
	}
	p.sending.retryAt = time.Time{} // a ring is not given up on the word of an old try
	if p.Tickets[digest] == nil {
		p.Tickets[digest] = &ticket{Name: rand.Text()}
	}
	e := &entry{ticket: p.Tickets[digest], id: change.ID, digest: digest, request: change.Request, state: change.State, opened: now}
	i := sort.Search(len(p.rings), func(i int) bool { return p.rings[i].request.Created.After(e.request.Created) })
	p.rings = slices.Insert(p.rings, i, e)
}

func (p *phone) close(e *entry, why string) {
	p.rings = slices.DeleteFunc(p.rings, func(other *entry) bool { return other == e })
	p.dropTicket(e.digest, why)
}

func (p *phone) dropTicket(digest, why string) {
	if t := p.Tickets[digest]; t.Listed {
		p.Ended = keepLast(p.Ended, ending{t.Name, why}, keptReceipts)
		p.Owes = true
	}
	delete(p.Tickets, digest)
}

func (p *phone) find(matches func(*entry) bool) *entry {
	if i := slices.IndexFunc(p.rings, matches); i >= 0 {
		return p.rings[i]
	}
	return nil
}
