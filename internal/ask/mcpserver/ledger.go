package mcpserver

import (
	"slices"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// maxReported is how many ended rings ring_wait can still repeat.
const maxReported = 200

// A ledger tracks which outcomes the model has yet to hear, and which later
// result may tell of them.
type ledger struct {
	mu sync.Mutex
	// reported holds the rings whose outcome needs no further mention.
	unreported, reported []*record
}

// A record is one of the server's rings.
type record struct {
	wait *ask.Wait
	// conversation is the one that asked, or empty if the client does not say.
	conversation string
	// calls counts the calls that wait for the ring now, and allCalls all that ever did.
	calls, allCalls int
	// modelHasID is set once the model has the id of a ring that it does not wait for.
	modelHasID bool
}

// find returns the wait with that id, or nil.
func (l *ledger) find(id string) *ask.Wait {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := l.recordOf(id); r != nil {
		return r.wait
	}
	return nil
}

// beginCall notes that a call waits for the ring. One of the three end methods must follow.
func (l *ledger) beginCall(wait *ask.Wait, conversation string, waits bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.recordOf(wait.ID)
	if r == nil {
		r = &record{wait: wait, conversation: conversation}
		l.unreported = append(l.unreported, r)
	}
	r.calls++
	r.allCalls++
	if waits {
		r.modelHasID = wait.Detached
		wait.SetCancelled(false)
		wait.SetUnawaited(false)
	}
}

// endWithOutcome is for a call that returns the outcome.
func (l *ledger) endWithOutcome(wait *ask.Wait) *record {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.recordOf(wait.ID)
	r.calls--
	l.markReported(r)
	return r
}

// endWithID is for a call that returns the ring's id. Unless another has come
// within grace, the tab then says that nobody is waiting.
func (l *ledger) endWithID(wait *ask.Wait, grace time.Duration) *record {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.recordOf(wait.ID)
	r.calls--
	r.modelHasID = wait.Detached
	allCalls := r.allCalls
	time.AfterFunc(grace, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if r.calls == 0 && r.allCalls == allCalls {
			wait.SetUnawaited(true)
		}
	})
	return r
}

// endCancelled is for a call that the client cancelled.
func (l *ledger) endCancelled(wait *ask.Wait) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.recordOf(wait.ID)
	r.calls--
	switch {
	case r.calls > 0:
	case wait.Detached:
		wait.SetUnawaited(true)
	default:
		wait.SetCancelled(true)
	}
}

// takeLate returns the ended rings that a result in this conversation is to tell of.
func (l *ledger) takeLate(conversation string) (late []*record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range slices.Clone(l.unreported) {
		switch {
		case r.calls > 0 || !r.wait.IsDone():
		case !r.isNews():
			l.markReported(r)
		case r.conversation == "" || r.conversation == conversation:
			l.markReported(r)
			late = append(late, r)
		}
	}
	return late
}

// isNews reports whether a ring that has ended is worth a later result's mention.
func (r *record) isNews() bool {
	if r.modelHasID && r.conversation == "" { // only the id shows whose it is
		return false
	}
	status := r.wait.Outcome().Status
	return (status == ring.Answered || status == ring.NotShown) && !r.wait.IsCollectedElsewhere()
}

// markUnreported is for the rings that were told of in a reply which nobody read.
func (l *ledger) markUnreported(told []*record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range told {
		if r.allCalls == 1 && !r.wait.IsDone() { // the reply held its id
			r.modelHasID = false
		}
		if !slices.Contains(l.unreported, r) {
			l.reported = slices.DeleteFunc(l.reported, func(other *record) bool { return other == r })
			l.unreported = append(l.unreported, r)
		}
	}
}

func (l *ledger) recordOf(id string) *record {
	for _, records := range [][]*record{l.unreported, l.reported} {
		if i := slices.IndexFunc(records, func(r *record) bool { return r.wait.ID == id }); i >= 0 {
			return records[i]
		}
	}
	return nil
}

func (l *ledger) markReported(r *record) {
	i := slices.Index(l.unreported, r)
	if i < 0 {
		return
	}
	l.unreported = slices.Delete(l.unreported, i, i+1)
	l.reported = append(l.reported, r)
	unused := slices.IndexFunc(l.reported, func(old *record) bool { return old.calls == 0 })
	if len(l.reported) > maxReported && unused >= 0 {
		l.reported = slices.Delete(l.reported, unused, unused+1)
	}
}
