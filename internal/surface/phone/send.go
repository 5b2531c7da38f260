package phone

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

const (
	// pushGap is how long a notification that shows stands for further rings too.
	pushGap = 30 * time.Second
	// listGap gathers the changes that no page has asked for.
	listGap = time.Second
	// reserve is how many of the day's messages no push may use, so that the rings already pushed can be answered.
	reserve = 20
)

// send does each thing that is due. What fails stays due.
func (p *phone) send(ctx context.Context) {
	if !p.connected || time.Now().Before(p.retryAt) {
		return
	}
	var err error
	for _, step := range []func(context.Context, time.Time) error{p.push, p.sendList, p.withdraw} {
		if err = step(ctx, time.Now()); err != nil {
			break
		}
	}
	p.tried(err, time.Now())
}

func (p *phone) isDue(e *entry, now time.Time) bool {
	if e.Pushed || e.state.Push != ring.PushIfIdle {
		return !e.Pushed && e.state.Push == ring.PushNow
	}
	if !now.Before(p.inUseUntil) {
		p.inUseUntil = now.Add(p.inUseFor())
	}
	return !now.Before(p.inUseUntil)
}

// push notifies the person once for all the rings that are open.
func (p *phone) push(ctx context.Context, now time.Time) error {
	if p.ShownPush != "" && p.find(func(e *entry) bool { return e.Pushed }) == nil {
		p.StalePushes = append(p.StalePushes, p.ShownPush)
		p.ShownPush = ""
	}
	if p.find(func(e *entry) bool { return p.isDue(e, now) }) == nil {
		return nil
	}
	isTest := p.find(func(e *entry) bool { return e.request.TestsPhone && !e.Pushed }) != nil
	isRecent := !isTest && p.ShownPush != "" && now.Sub(p.PushedAt).Abs() < pushGap
	switch {
	case isRecent && p.listedAt.After(p.PushedAt):
		// The person has looked since. A page that is still open gets the ring now, and the push follows.
		p.ListDue = p.ListDue || slices.ContainsFunc(p.rings, func(e *entry) bool { return e.opened.After(p.listedAt) })
		return nil
	case isRecent:
	case !isTest && p.isShortOfMessages(ctx, now):
		for _, e := range p.rings {
			e.lacksAllowance = p.isDue(e, now)
		}
		return nil
	default:
		if err := p.notify(ctx, now); err != nil {
			return err
		}
	}
	for _, e := range p.rings {
		e.Pushed = true
	}
	return nil
}

func (p *phone) isShortOfMessages(ctx context.Context, now time.Time) bool {
	if !now.Before(p.noPushUntil) && p.server.HasFewerLeft(ctx, reserve) {
		p.noPushUntil = now.Add(ntfy.Pause(ntfy.ErrAllowanceUsed, 0))
	}
	return now.Before(p.noPushUntil)
}

// checkPush makes a push due again if nobody has looked, and the server has lost
// it in a restart: an app that was offline then would never get it.
func (p *phone) checkPush(ctx context.Context) {
	if p.ShownPush != "" && len(p.Asks) == 0 && p.server.HasForgotten(ctx, p.pairing.Topic(pairing.Push)) {
		for _, e := range p.rings {
			e.Pushed = false
		}
	}
}

// notify gives each notification a new id, since an app may replace one without a sound.
// A try that fails leaves the id for the next, in case it did arrive.
func (p *phone) notify(ctx context.Context, now time.Time) error {
	p.nextPush = cmp.Or(p.nextPush, rand.Text())
	err := p.server.Notify(ctx, p.pairing.Topic(pairing.Push), p.nextPush, "Ring", "An agent is waiting.", p.pairing.Page)
	if err != nil {
		return err
	}
	if p.ShownPush != "" {
		p.StalePushes = append(p.StalePushes, p.ShownPush)
	}
	p.ShownPush = p.nextPush
	p.nextPush = ""
	p.PushedAt = now
	return nil
}

func (p *phone) withdraw(ctx context.Context, _ time.Time) error {
	for len(p.StalePushes) > 0 {
		// A server before 2.16 cannot withdraw.
		if err := p.server.Withdraw(ctx, p.pairing.Topic(pairing.Push), p.StalePushes[0]); err != nil && !ntfy.IsFinal(err) {
			return err
		}
		p.StalePushes = p.StalePushes[1:]
	}
	return nil
}

func (p *phone) sendList(ctx context.Context, now time.Time) error {
	if !p.isAsked && len(p.Asks) == 0 {
		p.ListDue = false
	}
	if !p.ListDue || !p.isAsked && now.Sub(p.listedAt) < listGap {
		return nil
	}
	p.Serial = max(p.Serial+1, now.UnixMilli())
	for _, e := range p.awaitedFirst()[:min(len(p.rings), maxHeads)] {
		e.Listed = true // a list may arrive although the server's reply does not
	}
	p.store.save(p.savedState) // an answer to this list must find its ticket after a crash
	l, file, err := p.publish(ctx, now)
	if err != nil {
		return err
	}
	p.listedAt = time.Now()
	for i, e := range p.awaitedFirst()[:len(l.Rings)] {
		h := l.Rings[i]
		e.Fetched = e.Fetched || p.isAsked
		if h.Body != nil {
			e.bodySent = true
			e.Withheld = h.Body != e.body
		}
		if e.Name == p.wanted {
			e.File = ""
			if !e.Withheld {
				e.File = file
			}
		}
	}
	p.wanted = ""
	p.ListDue = false
	p.isAsked = false
	return nil
}

// publish sends the fullest list that the server takes. If that went as an attachment, file is its id.
func (p *phone) publish(ctx context.Context, now time.Time) (l list, file string, err error) {
	for l = range p.lists(now) {
		sealed := p.pairing.Seal(pairing.ToPhone, encode(l))
		file, err = p.server.Send(ctx, p.pairing.Topic(pairing.ToPhone), sealed)
		if len(sealed) <= ntfy.MaxInline {
			return l, "", err
		}
		if !ntfy.IsFinal(err) {
			break
		}
	}
	return l, file, err
}
