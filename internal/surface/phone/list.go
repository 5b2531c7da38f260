package phone

import (
	"cmp"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	maxHeads = 50
	// Bodies that nobody has asked for come along while they are this small in all.
	bodiesRoom = 24_000
	// maxShortList, once padded and sealed, needs no attachment.
	maxShortList = 2559
)

// awaitedFirst keeps rings that nobody waits for from crowding the others out of a list.
func (p *phone) awaitedFirst() []*entry {
	var awaited, others []*entry
	for _, e := range p.rings {
		if e.state.Cancelled || e.state.Unawaited {
			others = append(others, e)
		} else {
			awaited = append(awaited, e)
		}
	}
	return append(awaited, others...)
}

// fullList has the first rings, with the body that was asked for and those that are cheap.
func (p *phone) fullList(now time.Time) list {
	l := p.emptyList()
	room := bodiesRoom
	for i, e := range p.awaitedFirst()[:min(len(p.rings), maxHeads)] {
		h := e.head(now)
		switch isCheap := len(e.request.Attachments) == 0 && e.request.Length() < room; {
		case e.Name == p.wanted:
			h.Body = p.bodyOf(e)
		case !e.bodySent && isCheap && sizeOf(p.bodyOf(e)) < room:
			h.Body = p.bodyOf(e)
			room -= sizeOf(h.Body)
		}
		l.Rings = append(l.Rings, h)
		l.More = len(p.rings) - i - 1
	}
	return l
}

// shortList is for a server that refuses an attachment. It has as many rings as
// fit, and one body: if need be, a body that says so.
func (p *phone) shortList(now time.Time) list {
	l := p.emptyList()
	l.Ended = nil
	l.Receipts = l.Receipts[max(0, len(l.Receipts)-2):]
	l.More = len(p.rings)
	const headsRoom = maxShortList / 2
	rings := p.awaitedFirst()
	for _, e := range rings {
		if len(l.Rings) > 0 && sizeOf(l)+sizeOf(e.head(now)) > headsRoom {
			break
		}
		l.Rings = append(l.Rings, e.head(now))
		l.More--
	}
	for i, e := range rings[:len(l.Rings)] {
		if e.Name != p.wanted {
			continue
		}
		for _, b := range []*body{p.bodyOf(e), unreadable(e.request, notCarried), {Limit: notCarried}} {
			l.Rings[i].Body = b
			if sizeOf(l) <= maxShortList {
				break
			}
		}
	}
	return l
}

func (p *phone) emptyList() list {
	return list{Version: version, Asks: append([]string{}, p.Asks...), Serial: p.Serial, Rings: []head{}, Receipts: p.Receipts, Ended: p.Ended}
}

func (p *phone) bodyOf(e *entry) *body {
	if e.body == nil {
		read := func(index int) ([]byte, error) { return p.readAttachment(e.id, index) }
		e.body = bodyOf(e.request, read, p.pairing.AllowPrompts)
	}
	return e.body
}

func (e *entry) head(now time.Time) head {
	name := func(text string) string { return ring.Shorten(ring.RevealLine(text), 60) }
	origin := e.request.Origin
	h := head{
		Ticket: e.Name, ID: e.id, Title: ring.RevealLine(e.request.Heading()),
		Project: name(origin.Project), Branch: name(origin.Branch), Client: name(origin.Client), Host: name(origin.Host),
		AgeMs: max(0, now.Sub(e.request.Created).Milliseconds()), Notice: e.notice(),
	}
	if c := e.state.Countdown; !c.IsZero() {
		h.ClosesInMs = max(1, c.End().Sub(now).Milliseconds())
	}
	return h
}

func (e *entry) notice() string { return cmp.Or(e.state.Trouble, e.state.WaitNotice(e.request)) }
