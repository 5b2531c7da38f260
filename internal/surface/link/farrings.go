package link

import (
	"errors"
	"io"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/daemon/notify"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// MaxTabs is how many tabs one far machine may have open.
const MaxTabs = 100

// farRings are one far machine's rings on this desktop. They outlast any one
// connection, and this is all that the far machine can reach.
type farRings struct {
	host    string
	log     io.Writer
	rings   map[string]*farRing
	changed chan struct{}

	pending map[string]*pendingRing
	// notifying counts the notifications that are on their way.
	notifying sync.WaitGroup
}

// A farRing has an asker of its own, so that its tab can go when its far asker dies.
type farRing struct {
	asker *ask.Asker
	wait  *ask.Wait
	// lastKind is the last message about it on this connection, from either end.
	lastKind kind
	// served is how far its answer's files have been sent on this connection.
	served chunk
	// sent is set once its outcome has gone out on any connection.
	sent bool
}

// reconnected forgets what was said on the last connection.
func (f *farRings) reconnected() {
	f.pending = map[string]*pendingRing{}
	for _, r := range f.rings {
		r.lastKind = ""
		r.served = chunk{}
	}
}

// receive handles a message from the relay, whose clock is behind ours by skew.
func (f *farRings) receive(c *conn, m message, skew time.Duration) {
	r := f.rings[m.ID]
	switch {
	case len(m.ID) > maxID:
		c.Cut(errors.New("the other end sent a broken message"))
	case m.Kind == synced:
		for id, r := range f.rings {
			if r.lastKind == "" { // it ended while the link was down
				f.tellOfLoss(r, unknownEnding)
				f.close(id)
			}
		}
	case f.pending[m.ID] != nil:
		f.receivePending(c, f.pending[m.ID], m)
	case m.Kind == fetch:
		f.serveFile(c, m)
	case m.Kind == opened && r != nil:
		r.lastKind = opened
		r.wait.SetCancelled(false)
		r.wait.SetUnawaited(m.Unawaited)
		f.signal()
	case m.Kind == opened:
		f.fetchAndOpen(c, m, skew)
	case m.Kind == cancelled && r != nil:
		r.wait.SetCancelled(true)
	case m.Kind == closed && r != nil:
		f.tellOfLoss(r, m.Reason)
		f.close(m.ID)
	}
}

var unknownEnding = ring.Ending("", "")

// tellOfLoss notifies the person if a ring has ended on the far machine without
// their draft or answer. That machine's own words for the ending are not shown.
func (f *farRings) tellOfLoss(r *farRing, ending string) {
	title := r.wait.Request.Public().Title
	isAnswered := r.wait.IsDone() && r.wait.Outcome().Status == ring.Answered
	switch {
	case ending == "": // it is about to open again
	case r.sent && ending == ring.Ending(ring.Answered, ring.Relay):
	case r.sent && isAnswered && ending == unknownEnding:
		f.notifying.Go(func() { notify.TellDoubt(title, "the link to "+f.host+" broke, and the ring has ended there since") })
	case isAnswered || r.wait.HasDraft():
		f.notifying.Go(func() { notify.TellLoss(title, "it ended on "+f.host) })
	}
}

// restrict copies only what a far machine may decide.
func (f *farRings) restrict(far ring.Request, skew time.Duration) ring.Request {
	age := min(max(time.Since(far.Created.Add(skew)), 0), ipc.LeaseLife)
	return ring.Request{
		Version: far.Version, Question: far.Question, Descriptions: far.Descriptions, Permission: far.Permission,
		Subject: far.Subject, Diff: far.Diff, Verbatim: far.Verbatim, Markdown: far.Markdown,
		Warnings: far.Warnings, Context: far.Context, Lasts: far.Lasts,
		AcceptText: far.AcceptText, Skippable: far.Skippable, EndsTurn: far.EndsTurn,
		Attachments: far.Attachments,
		Origin:      ring.Origin{Host: f.host, Project: far.Origin.Project, Branch: far.Origin.Branch, Client: far.Origin.Client, Prompt: far.Origin.Prompt},
		Created:     time.Now().Add(-age),
	}
}

// open takes an opened message whose request has been through restrict.
func (f *farRings) open(m message) {
	asker := ask.New(f.log)
	wait := asker.Start(m.Request)
	wait.SetUnawaited(m.Unawaited)
	f.rings[m.ID] = &farRing{asker: asker, wait: wait, lastKind: opened}
	go func() {
		<-wait.Shown()
		f.signal()
		<-wait.Done()
		f.signal()
	}()
}

func (f *farRings) signal() {
	select {
	case f.changed <- struct{}{}:
	default:
	}
}

// report tells the relay what it has not heard on this connection.
func (f *farRings) report(c *conn) {
	for id, r := range f.rings {
		switch {
		case r.lastKind == "" || r.lastKind == ended:
		case r.wait.IsDone():
			r.lastKind = ended
			r.sent = true
			c.Send(message{Kind: ended, ID: id, Outcome: forFarSide(r.wait.Outcome())})
		case r.lastKind == opened && r.wait.IsShown():
			r.lastKind = shown
			c.Send(message{Kind: shown, ID: id})
		}
	}
}

// forFarSide drops a reason, which may name this desktop's files.
func forFarSide(outcome ring.Outcome) ring.Outcome {
	outcome.Draft = withoutPaths(outcome.Draft)
	if outcome.Reason != "" {
		outcome.Reason = "The cause is on the attached desktop: run `ring-mcp doctor` there."
	}
	return outcome
}

func (f *farRings) close(id string) {
	f.rings[id].asker.Close()
	delete(f.rings, id)
}

func (f *farRings) closeAll() {
	for id := range f.rings {
		f.close(id)
	}
	f.notifying.Wait()
}
