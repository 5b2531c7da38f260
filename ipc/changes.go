package ipc

import (
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Change tells the daemon what became of a ring in the spool.
type Change struct {
	Kind ChangeKind
	ID   string
	// Saved holds the request, and what an earlier daemon had kept.
	ring.Saved

	of *entry
}

// IsStale reports whether the ring was finished while the change was on its way.
// It is for the goroutine that calls Finish.
func (c Change) IsStale() bool { return c.of != nil && c.of.isFinished }

// ChangeKind is the kind of a Change.
type ChangeKind int

const (
	// Arrived opens a ring. For one that is open, it undoes Cancelled.
	Arrived ChangeKind = iota
	// Cancelled means that the asker has stopped waiting but can still take an answer.
	Cancelled
	// Withdrawn means that the asker is gone.
	Withdrawn
	// Unawaited means that nobody waits for the ring now, although it stays. Awaited undoes it.
	Unawaited
	Awaited
)

// Changes delivers batches, oldest ring first. The first batch comes at once,
// and any may be empty. The channel closes when this daemon no longer serves.
func (in *Inbox) Changes() <-chan []Change { return in.changes }

func (in *Inbox) setStatus(id string, e *entry, kind ChangeKind) {
	e.status = kind
	in.enqueue(id, e, kind)
}

func (in *Inbox) enqueue(id string, e *entry, kind ChangeKind) {
	change := Change{Kind: kind, ID: id, Saved: ring.Saved{Request: e.request}, of: e}
	if e.tabFile != nil {
		change.Saved = *e.tabFile
	}
	in.queue = append(in.queue, change)
	signal(in.queued)
}

func (in *Inbox) takeQueue() (batch []Change) {
	in.locked(func() { batch, in.queue = in.queue, nil })
	slices.SortStableFunc(batch, func(a, b Change) int { return a.Request.Created.Compare(b.Request.Created) })
	return batch
}

func (in *Inbox) deliver() {
	defer close(in.changes)
	for {
		select {
		case <-in.queued:
		case <-in.closed:
			return
		}
		select {
		case in.changes <- in.takeQueue():
		case <-in.closed:
			return
		}
	}
}
