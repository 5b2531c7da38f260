package hook

import (
	"context"
	"os"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ring-mcp/ring-mcp/internal/session"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
	"github.com/ring-mcp/ring-mcp/ipc"
)

func awaitClosed(t *testing.T, what string, done <-chan struct{}) {
	t.Helper()
	select {
	case <-done:
	case <-time.After(time.Minute):
		t.Fatalf("the waiter never %s", what)
	}
}

// prompted is a hook whose prompt is listed in its session's record.
func prompted(t *testing.T) (h handler, w session.Waiter) {
	scratch.Home(t)
	t.Setenv(programVariable, "1") // so that it watches no stdout
	var err error
	h.Event = recorded(t, "bash")
	h.session, err = session.Open(h.Session)
	must(t, err)
	action, err := h.session.Step(h.Event, session.Facts{Hook: "1"})
	must(t, err)
	return h, action.Waiter
}

func TestAWaiterWorksWithNoWatchToSpare(t *testing.T) {
	h, w := prompted(t)
	ctx, cancel := context.WithCancel(t.Context())
	told := make(chan struct{})
	go h.follow(ctx, w, &ipc.FolderWatcher{Polls: true}, sync.OnceFunc(func() { close(told) }), cancel)
	expectToHearOfLaterEvents(ctx, t, h, told)
}

func TestAWatcherPollsIfInotifyIsUsedUp(t *testing.T) {
	var changes ipc.FolderWatcher
	folder := t.TempDir()
	// With no descriptor left, inotify fails just as at its own limit.
	var limit unix.Rlimit
	must(t, unix.Getrlimit(unix.RLIMIT_NOFILE, &limit))
	must(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &unix.Rlimit{Max: limit.Max}))
	changes.Watch(folder)
	must(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &limit))
	if changes.Watch(t.TempDir()); !changes.Polls {
		t.Fatal("it would miss the first folder")
	}
}

func TestAWaiterOutlastsATempCleaner(t *testing.T) {
	h, w := prompted(t)
	must(t, os.RemoveAll(h.session.Dir))
	ctx, told, leave := h.wait(t.Context(), w)
	defer leave()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		if record, _ := h.session.Read(); record.Waiter(w.ID).ID != "" {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("it was never listed again")
		}
	}
	expectToHearOfLaterEvents(ctx, t, h, told)
}

func expectToHearOfLaterEvents(ctx context.Context, t *testing.T, h handler, told <-chan struct{}) {
	_, err := h.session.Step(recorded(t, "notification"), session.Facts{})
	must(t, err)
	awaitClosed(t, "rang", told)
	_, err = h.session.Step(recorded(t, "session-end"), session.Facts{})
	must(t, err)
	awaitClosed(t, "withdrew", ctx.Done())
}
