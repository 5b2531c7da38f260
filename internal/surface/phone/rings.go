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

	// What the daemon has been told.
	shown       bool
	unreachable string
}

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
			p.ListDue = p.ListDue || e.Listed && e.state.Cancelled != change.State.Cancelled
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
	p.sending.retryAt = time.Time{} // try at once, so that an old failure cannot end the new ring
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
		p.ListDue = true
	}
	delete(p.Tickets, digest)
}

func (p *phone) find(matches func(*entry) bool) *entry {
	if i := slices.IndexFunc(p.rings, matches); i >= 0 {
		return p.rings[i]
	}
	return nil
}
