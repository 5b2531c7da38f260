package hook

import (
	"context"
	"path/filepath"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/session"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// settleTime outlasts the gap between one prompt and the next.
const settleTime = 500 * time.Millisecond

// wait returns a context that ends once the hook is no longer needed, or its client has
// gone, and a channel that closes once the client says that its terminal is left unanswered.
func (h handler) wait(ctx context.Context, w session.Waiter) (_ context.Context, told <-chan struct{}, cancel func()) {
	ctx, cancel = context.WithCancel(ctx)
	tell := make(chan struct{})
	go h.follow(ctx, w, new(ipc.FolderWatcher), sync.OnceFunc(func() { close(tell) }), cancel)
	if !IsInBackground() {
		awaitHangUp := process.WatchHangUp(h.out)
		go func() {
			awaitHangUp()
			cancel()
		}()
	}
	return ctx, tell, cancel
}

// leave must follow the wait's cancel, or a repair would list the waiter again.
func (h handler) leave(w session.Waiter) {
	_ = h.session.Update(func(r *session.Record) { r.Leave(w.ID) }) // failing that, a later turn withdraws it
}

// follow cancels once a later event has withdrawn the waiter, the user has
// interrupted the turn, or the terminal has shown its prompt and gone back to work.
func (h handler) follow(ctx context.Context, w session.Waiter, changes *ipc.FolderWatcher, tell, cancel func()) {
	defer cancel()
	terminal := h.Terminal()
	if changes.Watch(h.session.Dir); terminal.Path != "" {
		changes.Watch(filepath.Dir(terminal.Path))
	}
	var prompted bool
	var settled *time.Timer
	for {
		record, _ := h.session.Read() // one that cannot be read is repaired like one that has gone
		listed := record.Waiter(w.ID)
		if listed.Told {
			tell()
		}
		switch now := terminal.Status(); {
		case ctx.Err() != nil, !listed.Withdrawn.IsZero(), now == agent.Interrupted:
			return
		case listed.ID == "": // a temp cleaner was here
			time.Sleep(ipc.RepairDelay)
			_ = h.session.Update(func(r *session.Record) { // if this fails, it is tried again
				if ctx.Err() == nil {
					r.Join(w)
				}
			})
			changes.Watch(h.session.Dir)
			continue
		case now == agent.Prompting:
			if settled != nil {
				settled.Stop()
			}
			prompted, settled = h.Kind == agent.Blocked || h.Kind == agent.Prompted && h.Subagent == "", nil
		case now == agent.Working && prompted && settled == nil:
			settled = time.AfterFunc(settleTime, cancel)
		}
		changes.Wait()
	}
}
