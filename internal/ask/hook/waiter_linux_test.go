package hook

import (
	"context"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func awaitClosed(t *testing.T, what string, done <-chan struct{}) {
	t.Helper()
	select {
	case <-done:
	case <-time.After(time.Minute):
		t.Fatalf("the waiter never %s", what)
	}
}

func TestAWaiterWorksWithNoWatchToSpare(t *testing.T) {
	s := scratchState(t, "session")
	must(t, s.set(typed))
	ctx, cancel := context.WithCancel(t.Context())
	w := &waiter{state: s, name: waiting + "1", cancel: cancel, ringNow: make(chan struct{})}
	must(t, s.create(w.name))

	// With no descriptor left, inotify fails just as at its own limit.
	var limit unix.Rlimit
	must(t, unix.Getrlimit(unix.RLIMIT_NOFILE, &limit))
	must(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &unix.Rlimit{Max: limit.Max}))
	w.changes.watch(s.dir)
	must(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &limit))
	if w.changes.events != nil {
		t.Fatal("it got a watcher after all")
	}

	go w.follow()
	s.tellToRing()
	awaitClosed(t, "rang", w.ringNow)
	s.withdraw()
	awaitClosed(t, "withdrew", ctx.Done())
}

func TestAWaiterOutlastsATempCleaner(t *testing.T) {
	s := scratchState(t, "session")
	ctx, cancel := context.WithCancel(t.Context())
	w, err := s.addWaiter("", "call", cancel)
	must(t, err)
	defer w.leave()
	must(t, os.RemoveAll(s.dir))
	for deadline := time.Now().Add(time.Minute); !s.tellToRing(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("its file never came back")
		}
	}
	awaitClosed(t, "rang", w.ringNow)
	s.withdraw()
	awaitClosed(t, "withdrew", ctx.Done())
}
