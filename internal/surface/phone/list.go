package phone

import (
	"cmp"
	"iter"
	"slices"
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
		if e.isAwaited() {
			awaited = append(awaited, e)
		} else {
			others = append(others, e)
		}
	}
	return append(awaited, others...)
}

// lists yields the list, and then smaller ones for a server that refuses it.
func (p *phone) lists(now time.Time) iter.Seq[list] {
	return func(yield func(list) bool) {
		if !yield(p.fullList(now, p.bodyOf)) {
			return
		}
		e := p.withTicket(p.wanted)
		hasPictures := e != nil && slices.ContainsFunc(p.bodyOf(e).Blocks, func(b block) bool { return b.Picture != nil })
		if !hasPictures || yield(p.fullList(now, p.textOf)) {
			yield(p.shortList(now))
		}
	}
}

// fullList has the first rings, with the body that was asked for and those that are cheap.
func (p *phone) fullList(now time.Time, wanted func(*entry) *body) list {
	l := p.emptyList()
	room := bodiesRoom
	for i, e := range p.awaitedFirst()[:min(len(p.rings), maxHeads)] {
		h := e.head(now)
		switch isCheap := len(e.request.Attachments) == 0 && e.request.Length() < room; {
		case e.Name == p.wanted:
			h.Body = wanted(e)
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
	l.Ended = l.Ended[max(0, len(l.Ended)-2):]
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
		for _, b := range []*body{p.bodyOf(e), p.textOf(e), unreadable(e.request, notCarried), {Limit: notCarried}} {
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
		e.body = bodyOf(e.request, p.attachmentsOf(e, picturesRoom), p.pairing.AllowPrompts)
	}
	return e.body
}

// textOf is the body without its pictures.
func (p *phone) textOf(e *entry) *body {
	return bodyOf(e.request, p.attachmentsOf(e, 0), p.pairing.AllowPrompts)
}

func (p *phone) attachmentsOf(e *entry, room int) *attachments {
	read := func(index int) ([]byte, error) { return p.readAttachment(e.id, index) }
	return &attachments{all: e.request.Attachments, open: read, room: room}
}

func (e *entry) head(now time.Time) head {
	name := func(text string) string { return ring.Shorten(ring.RevealLine(text), 60) }
	origin := e.request.Origin
	h := head{
		Ticket: e.Name, ID: e.id, Title: ring.RevealLine(e.request.Heading()),
		Project: name(origin.Project), Branch: name(origin.Branch), Client: name(origin.Client), Host: name(origin.Host),
		AgeMs: max(0, now.Sub(e.request.Created).Milliseconds()), Notice: e.notice(), File: e.File,
	}
	if c := e.state.Countdown; !c.IsZero() {
		h.ClosesInMs = max(1, c.End().Sub(now).Milliseconds())
	}
	return h
}

func (e *entry) notice() string { return cmp.Or(e.state.Trouble, e.state.WaitNotice(e.request)) }
