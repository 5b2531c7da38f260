package board_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/board"
	"github.com/ring-mcp/ring-mcp/internal/daemon/board/boardtest"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A desk is a board and its store, on the bubble's clock.
type desk struct {
	*board.Board
	*boardtest.Store
	t *testing.T
}

func onDesk(t *testing.T, test func(d *desk)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		store := boardtest.NewStore(t)
		test(&desk{board.New(store), store, t})
	})
}

func (d *desk) open(id string, timeoutMs ring.Millis, options ...string) {
	question := ring.Question{Title: id, Message: "Well?", Options: options, SelectionMode: ring.Single, TimeoutMs: timeoutMs}
	d.Open(id, ring.Saved{Request: ring.Request{Question: question}}, time.Now())
}

func (d *desk) write(id, text string) { d.Write(id, ring.Draft{Text: text}, time.Now()) }

func (d *desk) submit(id string, status ring.Status, text string, by ring.Surface) error {
	return d.Submit(id, ring.Outcome{Status: status, Draft: ring.Draft{Text: text}}, by, time.Now())
}

// wait wakes only when the board says to, and counts how often.
func (d *desk) wait(duration time.Duration) (wakes int) {
	end := time.Now().Add(duration)
	for ; ; wakes++ {
		d.Tick(time.Now())
		next := d.Next(time.Now())
		if next.IsZero() || next.After(end) {
			time.Sleep(time.Until(end))
			return wakes
		}
		time.Sleep(time.Until(next))
	}
}

func (d *desk) want(what string, got, want any) {
	d.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		d.t.Fatalf("%s is %q, want %q", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func (d *desk) wantError(err error, part string) {
	d.t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		d.t.Fatalf("got %v, want an error with %q", err, part)
	}
}

func (d *desk) countdown(id string) string {
	words, _ := d.Get(id).State().Countdown.Words(time.Now())
	return words
}

var errFull = errors.New("no space left on device")

func TestTheFirstValidAnswerWinsAndTheLoserKeepsItsDraft(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 0)
		d.write("a", "I was writ")
		d.want("the first", d.submit("a", ring.Answered, "first", ring.Terminal), nil)
		d.want("the losses", d.TakeLosses(), "[{a it was answered in a terminal}]")

		err := d.submit("a", ring.Answered, "I was writing", ring.Window)
		d.want("the second", err, "the ring is no longer open: it was answered in a terminal")
		d.want("further losses", len(d.TakeLosses()), 0)
		d.want("the outcome", d.Outcome("a"), "User answered: first")
		d.want("the history", d.History(), []string{"a answered terminal answer=first draft=I was writ", "a late window draft=I was writing"})
	})
}

func TestAnAnswerThatDoesNotFitLeavesTheRingOpen(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 0, "x", "y")
		d.wantError(d.submit("a", ring.Answered, "", ring.Terminal), "needs one")
		d.wantError(d.submit("a", ring.Answered, "words", ring.Terminal), "takes no text")
		d.wantError(d.submit("a", ring.TimedOut, "", ring.Window), "only be answered or dismissed")
		d.want("open rings", len(d.Rings()), 1)
	})
}

func TestAnUnsentDraftReachesTheHistoryAndNotTheAsker(t *testing.T) {
	for want, end := range map[string]func(*desk){
		"a dismissed window draft=half":   func(d *desk) { _ = d.submit("a", ring.Dismissed, "half", ring.Window) },
		"a dismissed terminal draft=half": func(d *desk) { _ = d.submit("a", ring.Dismissed, "", ring.Terminal) },
		"a timeout draft=half":            func(d *desk) { d.wait(time.Minute) },
		"a withdrawn draft=half":          func(d *desk) { d.End("a", ring.Outcome{Status: ring.Withdrawn}, time.Now()) },
	} {
		onDesk(t, func(d *desk) {
			d.open("a", 5000)
			d.write("a", "half")
			end(d)
			d.want("the history", d.History(), []string{want})
			d.want("the asker's text", d.Outcome("a").Text, "")
		})
	}
}

func TestACountdownHoldsWhileThePersonWrites(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 10_000)
		d.open("b", 10_000)
		d.wait(time.Second)
		d.write("a", "x")
		d.wait(20 * time.Second)
		d.want("open rings", len(d.Rings()), 1)
		d.write("a", "xy")
		d.wait(29 * time.Second)
		d.want("the countdown", d.countdown("a"), "paused at 0:09")
		d.wait(9900 * time.Millisecond)
		d.want("the countdown", d.countdown("a"), "closes in 0:01")
		d.wait(100 * time.Millisecond)
		d.want("the outcome", d.Outcome("a"), "Notification auto-dismissed after 10000ms with no response.")
	})
}

func TestACancelledRingStaysOnlyForItsDraft(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 5000)
		d.open("b", 0)
		d.wait(time.Second)
		d.write("a", "wait")
		d.Cancel("a", time.Now())
		d.Cancel("b", time.Now())
		d.write("a", "") // to start again
		d.want("wakes in an hour", d.wait(time.Hour), 0)
		d.want("b", d.Outcome("b").Status, ring.Withdrawn)
		d.want("awaited", d.Get("a").IsWanted(), false)
		d.want("the countdown", d.countdown("a"), "")

		d.open("a", 5000) // the agent waits again
		d.want("awaited", d.Get("a").IsWanted(), true)
		d.want("the countdown", d.countdown("a"), "closes in 0:04")
	})
}

func TestAnAnswerThatCannotBeWrittenStaysOpen(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 2000)
		d.Break(errFull, nil)
		d.wantError(d.submit("a", ring.Answered, "keep", ring.Window), "no space")
		d.wait(20 * time.Second)
		d.Break(nil, nil)
		d.want("the second try", d.submit("a", ring.Answered, "keep", ring.Window), nil)
		d.want("the history", d.History(), []string{"a answered window answer=keep"})
	})
}

func TestFailedWritesAreTriedAgainSlowly(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 2000)
		d.open("b", 0)
		d.Break(errFull, nil)
		d.write("b", "draft")
		if wakes := d.wait(time.Minute); wakes < 4 || wakes > 31 {
			t.Fatalf("%d wakes in a minute, want one every two seconds", wakes)
		}
		d.want("the trouble", d.Get("a").State().Trouble, "This ring could not be closed: no space left on device.")
		d.Break(nil, nil)
		d.wait(2 * time.Second)
		d.want("a", d.Outcome("a").Status, ring.TimedOut)
		d.want("b's draft", d.Kept("b").Draft.Text, "draft")
	})
}

func TestDismissingADraftThatCannotBeSavedIsRefusedOnce(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 0)
		d.Break(nil, errFull)
		d.wantError(d.submit("a", ring.Dismissed, "precious", ring.Window), "cannot be saved")
		d.wantError(d.submit("a", ring.Dismissed, "more precious", ring.Window), "cannot be saved")
		d.want("the third try", d.submit("a", ring.Dismissed, "more precious", ring.Window), nil)
		d.want("open rings", len(d.Rings()), 0)
	})
}

func TestADraftThatCannotBeSavedOutlastsItsRing(t *testing.T) {
	for _, how := range []string{"mended", "dismissed"} {
		onDesk(t, func(d *desk) {
			d.open("a", 1000)
			d.write("a", "precious")
			d.Break(nil, errFull)
			d.wait(time.Hour)
			d.want("the asker's outcome", d.Outcome("a").Status, ring.TimedOut)
			left := d.Rings()[0]
			d.want("what is left", fmt.Sprint(left.IsOnlyADraft(), left.ID != "a", left.Draft), "true true precious")
			d.wantError(d.submit(left.ID, ring.Answered, "precious", ring.Window), "it timed out")
			if how == "mended" {
				d.Break(nil, nil)
				d.wait(2 * time.Second)
				d.want("the history", d.History(), []string{"a timeout draft=precious"})
			} else {
				d.want("dismissing it", d.submit(left.ID, ring.Dismissed, "precious", ring.Window), nil)
			}
			d.want("open rings", len(d.Rings()), 0)
		})
	}
}

func TestADraftSavedAtALogoutIsInTheHistoryOnce(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 0)
		d.write("a", "half")
		d.SaveDrafts(time.Now())
		d.want("the history", d.History(), []string{"a withdrawn draft=half"})

		d.wait(time.Second)
		d.Board = board.New(d.Store)
		d.Open("a", d.Kept("a"), time.Now())
		d.want("the answer", d.submit("a", ring.Answered, "half and more", ring.Window), nil)
		d.want("the history", d.History(), []string{"a answered window answer=half and more"})
	})
}

func TestARelayRunsTheCountdownUntilItsLinkHasBeenDownAWhile(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.SetRelayed(true, time.Now())
		d.open("seen", 1000)
		d.open("unseen", 1000)
		d.open("cancelled", 0)
		d.Shown("seen", ring.Relay, time.Now())
		d.Shown("cancelled", ring.Relay, time.Now())
		d.Cancel("cancelled", time.Now())
		d.wait(time.Hour)
		d.want("open rings", len(d.Rings()), 3)

		d.SetRelayed(false, time.Now())
		d.wait(29 * time.Second)
		d.want("open rings", len(d.Rings()), 2)
		d.wait(time.Second)
		d.want("seen", d.Outcome("seen").Status, ring.TimedOut)
		d.want("the desktop's late answer", d.submit("cancelled", ring.Answered, "still", ring.Relay), nil)
		d.want("what the desktop's history lacks", d.History(), []string{"unseen timeout"})
	})
}

func TestRingsAreListedOldestFirst(t *testing.T) {
	onDesk(t, func(d *desk) {
		for _, age := range []time.Duration{2, 3, 1} {
			d.Open(fmt.Sprint(age), ring.Saved{Request: ring.Request{Created: time.Now().Add(-age)}}, time.Now())
		}
		d.want("in order", slices.IsSortedFunc(d.Rings(), func(a, b *board.Ring) int { return strings.Compare(b.ID, a.ID) }), true)
	})
}
