package phone

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

// A rig is the daemon and the server in memory, around the real surface on a fake clock.
type rig struct {
	t        testing.TB
	paired   pairing.Pairing
	file     string
	updated  chan struct{}
	incoming chan ntfy.Message
	cut      chan error
	stop     context.CancelFunc
	exited   chan struct{}

	mu               sync.Mutex
	open             map[string]ring.Change
	changes          []ring.Change
	outcomes, picked []string
	unreachable      map[string]string
	// down fails every request, and limited only those that publish.
	down, limited error
	// largestFile is the most that the server takes as an attachment, and messagesLeft what it says of the day's allowance.
	largestFile, messagesLeft int
	// waiting holds what the server keeps until it is next read.
	waiting     []ntfy.Message
	requests    int
	isNew       bool // the pairing
	held, awake []string
	sent        []string // "push", "withdraw" or "list"
	lists       []list
	inUseUntil  time.Time
	notes       int
}

func newRig(t testing.TB) *rig {
	return &rig{
		t: t, paired: pairing.Pairing{Secret: strings.Repeat("A", 43)}, file: t.TempDir() + "/phone.json",
		updated: make(chan struct{}, 1), incoming: make(chan ntfy.Message), cut: make(chan error),
		open: map[string]ring.Change{}, unreachable: map[string]string{}, stop: func() {},
		largestFile: ntfy.MaxAttachment, messagesLeft: 250,
	}
}

func onRig(t *testing.T, test func(r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		test(r)
		r.stop()
	})
}

func (r *rig) newPhone() *phone {
	kept := &store{path: r.file}
	return &phone{
		savedState: kept.load("topic"), store: kept, pairing: r.paired, daemon: r, server: r,
		inUseFor:       func() time.Duration { return max(0, time.Until(r.inUseUntil)) },
		readAttachment: func(string, int) ([]byte, error) { return nil, errors.New("gone") },
		isHeard:        !r.isNew, hear: func(time.Time, bool) {}, stayAwake: r.stayAwake,
	}
}

// start runs the program, in place of one that runs.
func (r *rig) start(rings ...ring.Change) {
	r.stop()
	synctest.Wait()
	for _, change := range r.open {
		rings = append(rings, change)
	}
	ctx, stop := context.WithCancel(context.Background())
	exited := make(chan struct{})
	r.stop, r.exited = stop, exited
	r.change(rings...)
	go func() {
		defer close(exited)
		r.newPhone().serve(ctx, context.Background())
	}()
	synctest.Wait()
}

func opened(id string, push ring.Push) ring.Change {
	question := ring.Question{Title: id, Message: "About " + id, Options: []string{"Allow", ring.Deny}, SelectionMode: ring.Single, AllowText: true}
	return ring.Change{Kind: ring.Opened, ID: id, Request: ring.Request{Question: question, Created: time.Now()}, State: ring.State{Push: push}}
}

func closed(id string) ring.Change {
	return ring.Change{Kind: ring.Closed, ID: id, Why: "it timed out"}
}

func (r *rig) change(changes ...ring.Change) {
	r.set(func() {
		for _, change := range changes {
			r.open[change.ID] = change
			if change.Kind == ring.Closed {
				delete(r.open, change.ID)
			}
		}
		r.changes = append(r.changes, changes...)
	})
	select {
	case r.updated <- struct{}{}:
	default:
	}
	synctest.Wait()
}

func (r *rig) set(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

func (r *rig) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// say sends a note as the page would, and returns the message.
func (r *rig) say(n note) ntfy.Message {
	m := r.seal(n)
	r.deliver(m)
	return m
}

func (r *rig) seal(n note) ntfy.Message {
	r.notes++
	n.ID = fmt.Sprint("note", r.notes)
	return ntfy.Message{Data: r.paired.Seal(pairing.ToMachine, encode(n))}
}

func (r *rig) deliver(m ntfy.Message) {
	r.incoming <- m
	synctest.Wait()
}

func (r *rig) lastList() list { return r.lists[len(r.lists)-1] }

func (r *rig) hasExited() bool {
	select {
	case <-r.exited:
		return true
	default:
		return false
	}
}

func (r *rig) want(what string, got, want any) {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Errorf("%s is %q, want %q", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func (r *rig) Updated() <-chan struct{}   { return r.updated }
func (r *rig) Done() <-chan struct{}      { return nil }
func (r *rig) Shown(string)               {}
func (r *rig) Unreachable(id, why string) { r.set(func() { r.unreachable[id] = why }) }

func (r *rig) Writing(id string) { r.set(func() { r.held = append(r.held, id) }) }

func (r *rig) stayAwake(ctx context.Context, limit time.Duration) {
	r.set(func() { r.awake = append(r.awake, limit.String()) })
	<-ctx.Done()
	r.set(func() { r.awake = slices.DeleteFunc(r.awake, func(each string) bool { return each == limit.String() }) })
}

func (r *rig) Take() (update surface.Update) {
	r.set(func() { update.Changes, r.changes = r.changes, nil })
	return update
}

func (r *rig) SubmitFor(id, digest string, outcome ring.Outcome) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	open, isOpen := r.open[id]
	if !isOpen || open.Request.Digest(id) != digest {
		return ring.ErrLate
	}
	if err := open.Request.Check(outcome.Draft); err != nil && outcome.Status == ring.Answered {
		return err
	}
	delete(r.open, id)
	r.picked = append(r.picked, outcome.Selected...)
	r.outcomes = append(r.outcomes, id+": "+outcome.Draft.String())
	return nil
}

func (r *rig) Poll(_ context.Context, _, _ string, got func(ntfy.Message)) (err error) {
	var waiting []ntfy.Message
	r.set(func() {
		r.requests++
		if err = r.down; err == nil {
			waiting, r.waiting = r.waiting, nil
		}
	})
	for _, m := range waiting {
		got(m)
	}
	return err
}

func (r *rig) HasFewerLeft(_ context.Context, n int) (has bool) {
	r.set(func() { has = r.messagesLeft < n })
	return has
}

func (r *rig) Listen(ctx context.Context, _, _ string, opened func(), got func(ntfy.Message)) (err error) {
	r.set(func() { err = r.down })
	if err != nil {
		return err
	}
	for opened(); ; {
		select {
		case m := <-r.incoming:
			got(m)
		case err := <-r.cut:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *rig) publish(kind string) (err error) {
	r.set(func() {
		r.requests++
		err = errors.Join(r.down, r.limited)
		if err == nil {
			r.messagesLeft--
			r.sent = append(r.sent, kind)
		}
	})
	return err
}

func (r *rig) Notify(context.Context, string, string, string, string, string) error {
	return r.publish("push")
}

func (r *rig) HasForgotten(context.Context, string) bool { return false }

func (r *rig) Withdraw(context.Context, string, string) error { return r.publish("withdraw") }

func (r *rig) Send(_ context.Context, _ string, data []byte) (string, error) {
	var l list
	text, err := r.paired.Open(pairing.ToPhone, data)
	if err := errors.Join(err, json.Unmarshal(text, &l)); err != nil || len(data) > ntfy.MaxAttachment {
		r.t.Errorf("a list of %d bytes: %v", len(data), err)
	}
	if len(data) > max(r.largestFile, ntfy.MaxInline) {
		return "", &ntfy.Refusal{Status: 400}
	}
	if err := r.publish("list"); err != nil {
		return "", err
	}
	r.set(func() { r.lists = append(r.lists, l) })
	return fmt.Sprint("list", len(r.lists)), nil
}
