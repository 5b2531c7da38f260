package terminal

import (
	"context"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/surface/wire"
)

// A rig is the person and the daemon, around a real `answer --watch` on a fake clock.
type rig struct {
	t      *testing.T
	keys   io.Writer
	daemon *surface.Conn

	mu        sync.Mutex
	screen    strings.Builder
	submitted []string
}

func onRig(t *testing.T, test func(r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		in, keys := io.Pipe()
		near, far := net.Pipe()
		r := &rig{t: t, keys: keys, daemon: wire.New[surface.Message](far, far, wire.Options{})}
		go r.takeAnswers()
		client := surface.NewClient("", surface.Identity{}, func() (io.ReadWriteCloser, error) { return near, nil }, func() {})
		c := conversation{keyboard: newKeyboard(in, r, 0), daemon: client, watch: true}
		go func() {
			defer client.Close()
			_ = c.run(context.Background())
		}()
		r.send()
		r.wait(time.Second)
		test(r)
		_ = keys.Close()
	})
}

func (r *rig) takeAnswers() {
	for {
		m, err := r.daemon.Next(context.Background(), time.Hour)
		if err != nil {
			return
		}
		if m.Kind == surface.Submit {
			r.mu.Lock()
			r.submitted = append(r.submitted, m.ID+" "+string(m.Outcome.Status)+" "+m.Outcome.Text)
			r.mu.Unlock()
			r.daemon.Send(surface.Message{Kind: surface.Reply})
		}
	}
}

func (r *rig) Write(text []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.screen.Write(text)
}

func (r *rig) send(batch ...surface.Message) {
	for _, m := range append(batch, surface.Message{Kind: surface.Synced}) {
		r.daemon.Send(m)
	}
	synctest.Wait()
}

func opened(id string) surface.Message {
	return surface.Message{Kind: surface.Opened, ID: id, Request: &ring.Request{Question: ring.Question{Title: id, Message: "Well?"}}}
}

func (r *rig) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// press types some keys after a pause.
func (r *rig) press(pause time.Duration, keys string) {
	r.wait(pause)
	_, _ = io.WriteString(r.keys, keys)
	synctest.Wait()
}

func (r *rig) shows(text string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Contains(r.screen.String(), text)
}

func (r *rig) wantSubmitted(want ...string) {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.submitted, want) {
		r.t.Errorf("submitted %q, want %q. The screen:\n%s", r.submitted, want, &r.screen)
	}
}

func TestALineTypedRightAfterAnAnswerDoesNotAnswerTheNextRing(t *testing.T) {
	onRig(t, func(r *rig) {
		r.send(opened("a"), opened("b"))
		r.press(time.Second, "one\r")
		r.press(burstGap/2, "two\r")
		r.wantSubmitted("a answered one")
		r.press(time.Second, "three\r")
		r.wantSubmitted("a answered one", "b answered three")
	})
}

func TestALineWhoseRingClosesGoesToTheHistoryAndNotToTheNext(t *testing.T) {
	onRig(t, func(r *rig) {
		r.send(opened("a"), opened("b"))
		r.press(time.Second, "for ")
		r.send(surface.Message{Kind: surface.Closed, ID: "a", Reason: "it timed out"})
		r.press(time.Minute, "a\r")
		r.wantSubmitted("a late for a")
	})
}

func TestInputThatNeverPausesHoldsARingBackOnlySoLongAndNeverAnswersIt(t *testing.T) {
	onRig(t, func(r *rig) {
		r.press(0, "y\r")
		r.send(opened("a"))
		for start := time.Now(); time.Since(start) < 2*pauseLimit; {
			if isShown := r.shows("Ring: a"); isShown != (time.Since(start) >= pauseLimit) {
				t.Fatalf("after %v, the ring is shown: %v", time.Since(start), isShown)
			}
			r.press(burstGap/2, "y\r")
		}
		r.wantSubmitted()
	})
}

func TestThePersonGetsTimeToSeeThatTheRingInFrontHasClosed(t *testing.T) {
	onRig(t, func(r *rig) {
		r.send(opened("a"), opened("b"))
		r.send(surface.Message{Kind: surface.Closed, ID: "a", Reason: "it timed out"})
		r.wait(noticeTime - time.Millisecond)
		early := r.shows("Ring: b")
		r.wait(time.Millisecond)
		if early || !r.shows("That ring has closed: it timed out") || !r.shows("Ring: b") {
			t.Errorf("the next ring came early: %v. The screen:\n%s", early, &r.screen)
		}
	})
}

func TestALineGoesToTheHistoryHoweverManyRingsPassWhileItIsTyped(t *testing.T) {
	onRig(t, func(r *rig) {
		r.send(opened("a"), opened("b"), opened("c"))
		r.press(time.Second, "for ")
		for _, id := range []string{"a", "b"} {
			r.send(surface.Message{Kind: surface.Closed, ID: id, Reason: "it timed out"})
			r.wait(time.Minute)
		}
		r.press(0, "a\r")
		r.wantSubmitted("a late for a")
	})
}
