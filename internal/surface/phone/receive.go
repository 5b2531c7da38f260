package phone

import (
	"cmp"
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
	askLife    = 2 * time.Minute
	maxID      = 32
	maxRefusal = 160
)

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
	p.isHeard = true
	defer p.hear(time.Now().Add(-m.Age), false)
	switch {
	case n.Answer != nil:
		p.Receipts = keepLast(p.Receipts, p.submit(n.ID, *n.Answer), keptReceipts)
	case m.Age > askLife:
		return
	case n.Writing != "":
		if e := p.withTicket(n.Writing); e != nil {
			e.isHeld = true
			p.daemon.Writing(e.id)
		}
		return
	default:
		p.Asks = keepLast(p.Asks, n.ID, keptAsks)
		p.wanted = cmp.Or(n.Want, p.wanted)
		for _, e := range p.rings {
			e.bodySent = e.bodySent && n.Want != "" // a page that names no ring has just been opened
		}
	}
	p.ListDue = true
	p.isAsked = true
	p.retryAt = time.Time{}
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
	e := p.withTicket(a.Ticket)
	if e == nil {
		// No ring has an empty digest, so this can only reach the history.
		return refuse(id, cmp.Or(p.daemon.SubmitFor(a.Ring, "", outcome), ring.ErrLate))
	}
	if e.request.TestsPhone {
		p.hear(time.Now(), true) // before the outcome, on which `phone test` looks
	}
	// The page offers no such option. It is refused here as well, since the page may have been changed.
	for _, value := range outcome.Selected {
		if allows(e.request, value) && (e.Withheld || !p.bodyOf(e).offers(value)) {
			e.Refused = keepLast(e.Refused, id, keptSeen)
			return receipt{ID: id, Refusal: "this phone may not allow it", Open: true}
		}
	}
	if err := p.daemon.SubmitFor(e.id, e.digest, outcome); err != nil {
		e.Refused = keepLast(e.Refused, id, keptSeen)
		return refuse(id, err)
	}
	p.close(e, ring.Ending(outcome.Status, ring.Phone))
	return receipt{ID: id}
}

func refuse(id string, err error) receipt {
	why := strings.TrimPrefix(err.Error(), ring.ErrLate.Error()+": ")
	return receipt{ID: id, Refusal: ring.Shorten(why, maxRefusal), Open: !errors.Is(err, ring.ErrLate), Unsure: isUnsure(why)}
}

// isUnsure reports whether a ring that ended so may have taken the page's
// answer after all, with the receipt lost in a crash or pushed out by later ones.
func isUnsure(why string) bool {
	return why == ring.Ending(ring.Answered, ring.Phone) || why == ring.Ending("", "") || why == ring.ErrLate.Error()
}
