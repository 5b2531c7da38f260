package hook

import (
	"context"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ring-mcp/ring-mcp/internal/session"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

func awaitClosed(t *testing.T, what string, done <-chan struct{}) {
	t.Helper()
	select {
	case <-done:
	case <-time.After(time.Minute):
		t.Fatalf("the waiter never %s", what)
	}
}

// prompted is a session with a waiter that has yet to watch or follow.
func prompted(t *testing.T) (context.Context, *waiter) {
	scratch.Home(t)
	e := recorded(t, "bash")
	s, err := session.Open(e.Session)
	must(t, err)
	action, err := s.Apply(session.Step, e, session.Facts{Hook: "1"})
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	w := &waiter{Waiter: action.Waiter, session: s, cancel: cancel, told: make(chan struct{})}
	t.Cleanup(w.leave)
	return ctx, w
}

func expectToHearOfLaterEvents(ctx context.Context, t *testing.T, w *waiter) {
	_, err := w.session.Apply(session.Step, recorded(t, "notification"), session.Facts{})
	must(t, err)
	awaitClosed(t, "rang", w.told)
	_, err = w.session.Apply(session.Step, recorded(t, "session-end"), session.Facts{})
	must(t, err)
	awaitClosed(t, "withdrew", ctx.Done())
}

func TestAWaiterWorksWithNoWatchToSpare(t *testing.T) {
	ctx, w := prompted(t)
	// With no descriptor left, inotify fails just as at its own limit.
	var limit unix.Rlimit
	must(t, unix.Getrlimit(unix.RLIMIT_NOFILE, &limit))
	must(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &unix.Rlimit{Max: limit.Max}))
	w.changes.Watch(w.session.Dir)
	must(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &limit))
	if !w.changes.Polls {
		t.Fatal("it got a watcher after all")
	}
	go w.follow()
	expectToHearOfLaterEvents(ctx, t, w)
}

func TestAWaiterOutlastsATempCleaner(t *testing.T) {
	ctx, w := prompted(t)
	w.changes.Watch(w.session.Dir)
	must(t, os.RemoveAll(w.session.Dir))
	go w.follow()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		if record, _ := w.session.Read(); record.Waiter(w.ID).ID != "" {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("it was never listed again")
		}
	}
	expectToHearOfLaterEvents(ctx, t, w)
}
