package link

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/surface/wire"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const (
	// handoverLimit is how long an end waits for the other to hang up.
	handoverLimit = 5 * time.Second
	renewInterval = 10 * time.Minute
)

// A relay is the far machine's end of the link.
type relay struct {
	conn   *conn
	spool  *ipc.Spool
	lease  ipc.Lease
	daemon *surface.Client
	// open holds the rings that attach has been sent.
	open    map[string]ring.Change
	answers map[string]*answer
	// leaving means that attach has said bye, and is waited on only for the answers.
	leaving bool
}

// Relay passes this machine's rings to the attach at the other end of in and
// out. Only a clean stop of that attach ends the lease.
func Relay(ctx context.Context, in *os.File, out io.Writer) error {
	if info, err := in.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		const reason = "the relay needs its input on a pipe from `ring-mcp attach`: give docker or kubectl -i, and no command -t"
		return wire.Write(out, relayMark, message{Kind: refused, Reason: reason})
	}
	if err := wire.Write(out, relayMark, message{Kind: hello, Protocol: protocol, Release: ring.Release, Now: time.Now()}); err != nil {
		return err
	}
	r := &relay{conn: newConn(in, out, relayMark, attachMark), open: map[string]ring.Change{}, answers: map[string]*answer{}}
	greeting, err := r.conn.Next(ctx, wire.SilenceLimit)
	if err != nil {
		// This is not for stderr, since an attach of another version hangs up with its own words.
		reason := fmt.Sprintf("attach did not answer (%v): its command must pass input on, as `docker exec -i` does", err)
		return wire.Write(out, relayMark, message{Kind: refused, Reason: reason})
	}
	err = r.run(ctx, greeting.ID)
	if r.conn.Err() == nil && ctx.Err() == nil {
		last := message{Kind: bye}
		if err != nil {
			last = message{Kind: refused, Reason: err.Error(), Retry: !errors.As(err, new(finalRefusal))}
		}
		r.conn.Send(last)
		_, _ = r.conn.Next(ctx, handoverLimit) // attach hangs up once it has read that
	}
	return nil
}

// A finalRefusal is a refusal that trying again cannot cure.
type finalRefusal string

func (c finalRefusal) Error() string { return string(c) }

func (r *relay) run(ctx context.Context, attach string) (err error) {
	r.spool, err = ipc.Open()
	if err != nil {
		return err
	}
	self := r.spool.NewOwner()
	if err := self.Hold(); err != nil {
		return err
	}
	defer self.Close()
	r.lease = ipc.Lease{Attach: attach, Relay: self.Name}
	if err := r.checkAlone(); err != nil {
		return err
	}
	if err := r.spool.TakeLease(r.lease); err != nil {
		return err
	}
	// The daemon dismisses this link's earlier relay, if that has yet to notice that its connection died.
	r.daemon = surface.Connect(r.spool, surface.Identity{Surface: ring.Relay, Display: config.Display()})
	defer r.daemon.Close()
	return r.serve(ctx, self)
}

func (r *relay) checkAlone() error {
	switch old := r.spool.Lease(); {
	case r.spool.IsAlive(r.lease.Attach):
		return finalRefusal("the command leads back to this desktop's own spool: give one that reaches another machine")
	case r.spool.IsAlive(old.Relay) && old.Attach != r.lease.Attach:
		return finalRefusal(fmt.Sprintf("another attach is connected to it: stop that one, or if it has just died, wait %v", wire.SilenceLimit))
	}
	return nil
}

func (r *relay) serve(ctx context.Context, self *ipc.Owner) (err error) {
	announce := sync.OnceFunc(func() { r.conn.Send(message{Kind: synced}) })
	for renew := time.Tick(renewInterval); err == nil; {
		if r.leaving && len(r.answers) == 0 {
			r.spool.EndLease()
			return nil
		}
		select {
		case <-renew:
			err = errors.Join(self.Hold(), r.spool.TakeLease(r.lease))
		case <-r.daemon.Updated():
			for _, change := range r.daemon.Take().Changes {
				r.forward(change)
			}
			announce()
		case <-r.daemon.Done():
			return r.daemon.Err()
		case m := <-r.conn.Incoming:
			err = r.receive(m)
		case <-r.conn.Done():
			return nil
		case <-ctx.Done():
			return nil
		}
	}
	return err
}

func (r *relay) forward(change ring.Change) {
	last := r.open[change.ID]
	if change.Kind == ring.Closed {
		delete(r.open, change.ID)
		delete(r.answers, change.ID)
		r.conn.Send(message{Kind: closed, ID: change.ID, Reason: change.Why})
		return
	}
	if change.Kind == ring.Changed {
		change.Request = last.Request
	}
	change.Request.Origin = change.Request.Origin.Portable()
	r.open[change.ID] = change
	waitChanged := last.State.Cancelled || last.State.Unawaited != change.State.Unawaited
	if change.Kind == ring.Opened || waitChanged && !change.State.Cancelled {
		request := change.Request
		request.Display = ring.Display{} // it means nothing there
		r.conn.Send(message{Kind: opened, ID: change.ID, Request: request, Unawaited: change.State.Unawaited})
	}
	if change.State.Cancelled {
		r.conn.Send(message{Kind: cancelled, ID: change.ID})
	}
}

func (r *relay) receive(m message) error {
	_, isOpen := r.open[m.ID]
	switch {
	case m.Kind == bye:
		r.leaving = true
	case m.Kind == fetch:
		sendChunk(r.conn, m, func() (*os.File, error) { return r.openAttachment(m.ID, m.Chunk.File) })
	case !isOpen:
	case m.Kind == shown:
		r.daemon.Shown(m.ID) // the draft stays on the desktop
	case m.Kind == ended && r.answers[m.ID] == nil:
		return r.receiveAnswer(m)
	case m.Kind == fetched:
		return r.receiveChunk(m)
	}
	return nil
}

func (r *relay) submit(id string, outcome ring.Outcome) error {
	err := r.daemon.Submit(id, outcome)
	switch last := r.open[id]; {
	case err == nil || errors.Is(err, ring.ErrLate):
	case outcome.Status == ring.Withdrawn: // its asker is waiting again, so it needs a new tab
		r.conn.Send(message{Kind: closed, ID: id})
		r.forward(ring.Change{Kind: ring.Opened, ID: id, Request: last.Request, State: ring.State{Unawaited: last.State.Unawaited}})
	default:
		return fmt.Errorf("an answer cannot be stored, and is kept for the next try: %w", err)
	}
	return nil
}
