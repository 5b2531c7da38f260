package ask

import (
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// SetCaller says how hooks can tell whose ring this is: by its session's id or
// its call's. An answer that comes after a cancel is then left for them.
func (w *Wait) SetCaller(session, call string) {
	if session != "" || call != "" {
		w.hookNote.Store(&ipc.Uncollected{Title: w.Request.Title, Session: session, Call: call})
	}
}

// leaveForHooks reports whether the outcome stays in the spool.
func (w *Wait) leaveForHooks(outcome ring.Outcome) bool {
	note := w.hookNote.Load()
	if note != nil && w.cancelled.Load() && outcome.Status == ring.Answered {
		w.uncollected = w.spool.LeaveUncollected(w.ID, *note) == nil
	}
	return w.uncollected
}

// TellHooks lets the hook that follows a call with those arguments know whether the person saw its ring end just now.
func (w *Wait) TellHooks(arguments []byte, isRecent bool) {
	if status := w.Outcome().Status; w.spool.Spool != nil {
		w.spool.MarkSeen(arguments, isRecent && (status == ring.Answered || status == ring.Dismissed))
	}
}
