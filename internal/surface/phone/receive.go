package phone

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

const (
	// askLife is how long an ask that found no machine listening is still worth a reply.
	askLife = 2 * time.Minute
	// steadyTime is how long a connection must last for the next to be tried at once.
	steadyTime = 10 * time.Second
	maxID      = 32
	maxRefusal = 160
)

// An outage is a run of failures.
type outage struct {
	cause          error
	since, retryAt time.Time
}

// fail waits half as long as the outage has lasted, so that a limit on requests can refill.
func (o *outage) fail(cause error, now time.Time) {
	if o.cause == nil {
		o.since = now
	}
	o.cause = cause
	o.retryAt = now.Add(min(max(now.Sub(o.since)/2, time.Second/2), time.Minute))
}

func (p *phone) failing() outage {
	if p.listening.cause != nil {
		return p.listening
	}
	return p.sending
}

// listen keeps a connection to the server, and passes serve what happens on it.
func (p *phone) listen(ctx context.Context, after string, jobs chan<- func()) {
	post := func(job func()) {
		select {
		case jobs <- job:
		case <-ctx.Done():
		}
	}
	opened := func() {
		post(func() {
			p.connected = true
			p.listening = outage{}
			p.sending.retryAt = time.Time{}
			p.checkPush(ctx)
		})
	}
	got := func(m ntfy.Message) {
		after = m.ID
		post(func() { p.receive(m) })
	}
	var tries outage
	for ctx.Err() == nil {
		start := time.Now()
		err := p.server.Listen(ctx, p.pairing.Topic(pairing.ToMachine), after, opened, got)
		if time.Since(start) > steadyTime {
			tries = outage{}
		}
		tries.fail(err, time.Now())
		failing := tries // a connection that is dropped at once does not end an outage
		post(func() {
			p.connected = false
			p.listening = failing
		})
		select {
		case <-time.After(time.Until(tries.retryAt)):
		case <-ctx.Done():
		}
	}
}

// receive acts on a note of the page. Anything else costs no reply, so that a
// stranger cannot spend the allowance.
func (p *phone) receive(m ntfy.Message) {
	p.After = m.ID
	text, err := p.pairing.Open(pairing.ToMachine, m.Data)
	var n note
	if err != nil || json.Unmarshal(text, &n) != nil || n.ID == "" || len(n.ID) > maxID || p.hasSeen(n.ID) {
		return
	}
	p.Seen = keepLast(p.Seen, n.ID, keptSeen)
	switch {
	case n.Answer != nil:
		p.Receipts = keepLast(p.Receipts, p.submit(n.ID, *n.Answer), keptReceipts)
	case m.Age > askLife:
		return
	default:
		p.Asks = keepLast(p.Asks, n.ID, keptAsks)
		p.wanted = n.Want
		for _, e := range p.rings {
			e.bodySent = e.bodySent && n.Want != "" // a page that names no ring has just been opened
		}
	}
	p.ListDue = true
	p.isAsked = true
	p.sending.retryAt = time.Time{}
	p.store.save(p.savedState)
}

func (p *phone) hasSeen(id string) bool {
	return slices.Contains(p.Seen, id) || p.find(func(e *entry) bool { return slices.Contains(e.Refused, id) }) != nil
}

func (p *phone) submit(id string, a answer) receipt {
	outcome := ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Selected: a.Selected, Text: a.Text}}
	if a.Dismiss {
		outcome = ring.Outcome{Status: ring.Dismissed}
	}
	e := p.find(func(e *entry) bool { return e.Name == a.Ticket })
	if e == nil {
		// No ring has an empty digest, so this can only reach the history.
		return receipt{ID: id, Refusal: refusal(cmp.Or(p.daemon.SubmitFor(a.Ring, "", outcome), ring.ErrLate))}
	}
	// The page offers no such option. It is refused here as well, since the page may have been changed.
	for _, value := range outcome.Selected {
		if e.request.Allows(value) && (e.Withheld || !p.bodyOf(e).offers(value)) {
			e.Refused = keepLast(e.Refused, id, keptSeen)
			return receipt{ID: id, Refusal: "this phone may not allow it", Open: true}
		}
	}
	if err := p.daemon.SubmitFor(e.id, e.digest, outcome); err != nil {
		e.Refused = keepLast(e.Refused, id, keptSeen)
		return receipt{ID: id, Refusal: refusal(err), Open: !errors.Is(err, ring.ErrLate)}
	}
	p.close(e, ring.Ending(outcome.Status, ring.Phone))
	return receipt{ID: id}
}

func refusal(err error) string {
	return ring.Shorten(strings.TrimPrefix(err.Error(), ring.ErrLate.Error()+": "), maxRefusal)
}
