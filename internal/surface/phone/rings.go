package phone

import (
	"crypto/rand"
	"slices"
	"sort"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// An entry is an open ring.
type entry struct {
	*ticket
	id, digest string
	request    ring.Request
	state      ring.State
	opened     time.Time

	// body is nil until it is needed.
	body *body
	// bodySent means that every page which has asked so far was sent the body.
	bodySent bool
	// isHeld means that the page's writing is about to change the countdown.
	isHeld bool
	// lacksAllowance means that its push was due, and too few of the day's messages were left.
	lacksAllowance bool

	// What the daemon has been told.
	shown       bool
	unreachable string
}

func (e *entry) isAwaited() bool { return !e.state.Cancelled && !e.state.Unawaited }

func (p *phone) update(now time.Time) {
	for _, change := range p.daemon.Take().Changes {
		e := p.find(func(e *entry) bool { return e.id == change.ID })
		switch {
		case change.Kind == ring.Opened:
			p.open(e, change, now)
		case e == nil:
		case change.Kind == ring.Closed:
			p.close(e, change.Why)
		default:
			p.ListDue = p.ListDue || e.isHeld || e.Listed && e.state.Cancelled != change.State.Cancelled
			e.isHeld = false
			e.state = change.State
		}
	}
}

// open takes a ring in. A new daemon repeats those that are known.
func (p *phone) open(known *entry, change ring.Change, now time.Time) {
	digest := change.Request.Digest(change.ID)
	if t := p.findTicket(change, digest); known != nil && known.ticket == t {
		known.digest = digest
		known.state = change.State
		known.shown = false
		known.unreachable = ""
		return
	}
	if known != nil {
		p.close(known, ring.Ending("", ""))
	}
	p.noPushUntil = time.Time{}
	e := &entry{ticket: p.Tickets[digest], id: change.ID, digest: digest, request: change.Request, state: change.State, opened: now}
	i := sort.Search(len(p.rings), func(i int) bool { return p.rings[i].request.Created.After(e.request.Created) })
	p.rings = slices.Insert(p.rings, i, e)
}

// findTicket returns the ring's ticket, or a new one, and files it under that digest. A new
// daemon reads a ring back in its own version of the format, which makes it no other ring.
func (p *phone) findTicket(change ring.Change, digest string) *ticket {
	t := &ticket{Name: rand.Text()}
	for version := range ring.FormatVersion + 1 {
		change.Request.Version = version
		if earlier := change.Request.Digest(change.ID); p.Tickets[earlier] != nil {
			t = p.Tickets[earlier]
			delete(p.Tickets, earlier)
		}
	}
	p.Tickets[digest] = t
	return t
}

func (p *phone) close(e *entry, why string) {
	p.rings = slices.DeleteFunc(p.rings, func(other *entry) bool { return other == e })
	p.dropTicket(e.digest, why)
}

func (p *phone) dropTicket(digest, why string) {
	if t := p.Tickets[digest]; t.Listed {
		p.Ended = keepLast(p.Ended, ending{t.Name, why, isUnsure(why)}, keptReceipts)
		p.ListDue = true
	}
	delete(p.Tickets, digest)
}

func (p *phone) withTicket(name string) *entry {
	return p.find(func(e *entry) bool { return e.Name == name })
}

func (p *phone) find(matches func(*entry) bool) *entry {
	if i := slices.IndexFunc(p.rings, matches); i >= 0 {
		return p.rings[i]
	}
	return nil
}
