package hook

import (
	"context"
	"path/filepath"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/session"
	"github.com/ring-mcp/ring-mcp/internal/sys/process/hangup"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// settleTime outlasts the gap between one prompt and the next.
const settleTime = 500 * time.Millisecond

// A waiter follows what other hooks write of this one in the session's record.
type waiter struct {
	session.Waiter
	session session.Session
	cancel  context.CancelFunc
	// told is closed once Waiter.Told is set in the record.
	told    chan struct{}
	changes ipc.FolderWatcher

	mu   sync.Mutex // keeps a repair from listing it again after leave
	left bool
}

// wait returns a context that ends when a later event withdraws the waiter, or the client has gone.
func (h handler) wait(ctx context.Context, listed session.Waiter) (context.Context, *waiter) {
	ctx, cancel := context.WithCancel(ctx)
	w := &waiter{Waiter: listed, session: h.session, cancel: cancel, told: make(chan struct{})}
	w.changes.Watch(h.session.Dir)
	go w.follow()
	if !IsInBackground() {
		awaitHangUp := hangup.Watch(h.out)
		go func() {
			awaitHangUp()
			cancel()
		}()
	}
	return ctx, w
}

func (w *waiter) follow() {
	tell := sync.OnceFunc(func() { close(w.told) })
	for {
		record, _ := w.session.Read() // one that cannot be read is repaired like one that has gone
		switch listed := record.Waiter(w.ID); {
		case listed.ID == "":
			if !w.repair() {
				return
			}
			continue
		case !listed.Withdrawn.IsZero():
			w.cancel()
			return
		case listed.Told:
			tell()
		}
		w.changes.Wait()
	}
}

// repair lists the waiter again after a temp cleaner. It reports false once the waiter has left.
func (w *waiter) repair() bool {
	time.Sleep(ipc.RepairDelay)
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.left {
		_ = w.session.Update(func(r *session.Record) { r.Join(w.Waiter) }) // if this fails, it is tried again
		w.changes.Watch(w.session.Dir)
	}
	return !w.left
}

func (w *waiter) leave() {
	w.cancel()
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.left {
		w.left = true
		unlist(w.session, w.Waiter)
	}
}

// pass leaves the waiter listed, for a copy of this hook.
func (w *waiter) pass() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.left = true
}

func unlist(s session.Session, w session.Waiter) {
	_ = s.Update(func(r *session.Record) { r.Leave(w.ID) }) // failing that, a later turn withdraws it
}

// followTerminal cancels the wait once the user has interrupted the turn. With
// isPrompt it also does once the terminal has shown a prompt and gone back to work.
func (w *waiter) followTerminal(terminal agent.Terminal, isPrompt bool) {
	if terminal.Path == "" {
		return
	}
	var changes ipc.FolderWatcher
	changes.Watch(filepath.Dir(terminal.Path))
	go func() {
		var prompted bool
		var settled *time.Timer
		for ; ; changes.Wait() {
			switch now := terminal.Status(); {
			case now == agent.Interrupted:
				w.cancel()
			case now == agent.Prompting:
				if settled != nil {
					settled.Stop()
				}
				prompted, settled = isPrompt, nil
			case now == agent.Working && prompted && settled == nil:
				settled = time.AfterFunc(settleTime, w.cancel)
			}
		}
	}()
}
