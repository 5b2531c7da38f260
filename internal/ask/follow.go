package ask

import (
	"fmt"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/daemon/notify"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

func (w *Wait) post() error {
	if !w.Detached {
		if err := w.asker.holdOwner(); err != nil {
			return err
		}
	}
	return w.spool.Post(w.ID, w.Request)
}

// run follows the ring to its end. If err is not nil, it could not be posted.
func (w *Wait) run(err error) {
	var outcome ring.Outcome
	if err == nil {
		outcome, err = w.follow()
	}
	if err != nil {
		outcome = w.endWithoutDaemon(err)
	}
	if outcome.Status == ring.NotShown {
		fmt.Fprintln(w.asker.log, "ring-mcp:", ring.RevealLine(outcome.String()))
	}
	if w.Request.Owner != "" {
		if outcome.Status == ring.Withdrawn || err != nil {
			w.spool.Withdraw(w.ID)
		} else if !w.leaveForHooks(outcome) {
			w.spool.Forget(w.ID)
		}
		w.asker.disown()
	}
	w.end(outcome)
}

func (w *Wait) end(outcome ring.Outcome) {
	w.outcome = outcome.ForCaller() // one from the history has yet to name its files
	close(w.done)
	w.setShown()
}

// follow waits for the outcome. An error means that no daemon will give one.
func (w *Wait) follow() (ring.Outcome, error) {
	changed, stop := w.spool.watch(w.ID)
	defer stop()
	defer w.clearWaiter()
	var daemon restarter
	var repair <-chan time.Time
	var hasDraft bool // it was seen with one while cancelled
	for {
		cancelled := w.cancelled.Load()
		if cancelled {
			w.spool.Cancel(w.ID)
		}
		state := w.spool.Look(w.ID)
		hasDraft = hasDraft || cancelled && w.HasDraft()
		switch {
		case state.Ended && strings.HasPrefix(state.Outcome.Reason, ring.NewerFormat):
			return ring.Outcome{}, errOlderDaemon
		case state.Ended:
			return state.Outcome, nil
		case cancelled && state.IsUnknown() && !hasDraft:
			return withdrawn, nil
		case cancelled && state.IsUnknown() && repair == nil: // a cleaner, so the daemon puts the tab back
			repair = time.After(2 * ipc.RepairTime)
		case !cancelled && !state.Posted && repair == nil:
			repair = time.After(w.repairDelay())
		}
		w.noteWaiter()
		if state.Shown {
			w.setShown()
		}
		var daemonEnded <-chan struct{}
		if !state.IsUnknown() { // else a new daemon would find nothing to do, until the repair
			if err := daemon.keepRunning(w.spool); err != nil {
				return ring.Outcome{}, err
			}
			daemonEnded = daemon.life.Done()
		}
		select {
		case <-changed:
		case <-w.woken:
		case <-daemonEnded:
		case <-w.asker.closed:
			return withdrawn, nil
		case <-repair:
			repair = nil
			if outcome, err := w.repair(); outcome.Status != "" || err != nil {
				return outcome, err
			}
		}
	}
}

// repairDelay is longer for a resumed ring, which only the daemon can put back.
func (w *Wait) repairDelay() time.Duration {
	if w.resumed {
		return 2 * ipc.RepairTime
	}
	return ipc.RepairDelay
}

// repair posts a request again that was cancelled, or that a temp cleaner took.
// It returns an outcome if the ring turns out to have ended.
func (w *Wait) repair() (none ring.Outcome, err error) {
	state := w.spool.Look(w.ID)
	if w.cancelled.Load() && state.IsUnknown() {
		return withdrawn, nil
	}
	if state.Posted || state.Ended || w.cancelled.Load() {
		return none, nil
	}
	if outcome, ok := history.OutcomeOf(w.ID, w.Request); ok { // the cleaner took the response too
		return outcome, nil
	}
	if !w.resumed {
		return none, w.post()
	}
	if state.IsUnknown() {
		return withdrawn, nil
	}
	return none, nil
}

// endWithoutDaemon does what the daemon would have done with a ring that it
// cannot show. A resumed ring is left for a process that can start one.
func (w *Wait) endWithoutDaemon(cause error) ring.Outcome {
	if w.resumed {
		return ring.Outcome{Status: ring.Refused, Reason: cause.Error()}
	}
	var draft ring.Draft
	if w.spool.Spool != nil {
		draft = w.spool.Draft(w.ID)
		w.spool.Withdraw(w.ID)
	}
	entry := history.NewEntry(w.ID, w.Request, ring.Outcome{Status: ring.NotShown}, draft, time.Now())
	if err := history.Record(entry, time.Time{}); err != nil {
		fmt.Fprintln(w.asker.log, "ring-mcp: history:", err)
	} else if w.spool.Spool != nil {
		w.spool.Forget(w.ID)
	}
	if w.cancelled.Load() {
		return withdrawn
	}
	return notify.Announce(w.Request, cause.Error())
}
