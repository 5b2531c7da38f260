package daemon_test

import (
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// from is a ring whose asker has that X display.
func from(display, id string) ipc.Change {
	request := ring.Request{Question: ring.Question{Title: id, Message: "Well?"}, Display: ring.Display{X11: display}}
	return ipc.Change{ID: id, Saved: ring.Saved{Request: request}}
}

var (
	watcher = surface.Identity{Surface: ring.Terminal, Watches: true}
	relay   = surface.Identity{Surface: ring.Relay}
)

func TestARingOpensAWindowAndNothingStaysAfterIt(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		h.wait(24 * time.Hour) // a first frame has no deadline
		h.want("the bell", h.window(":0").update().Bell.Ringing, true)
		h.want("answering", h.window(":0").answer("a", "yes"), nil)
		h.want("the outcome", h.Outcome("a"), "User answered: yes")
		h.want("exited", h.hasExited(), true)
	})
}

func TestEachDisplayHasOneWindowAndAllHaveOneBell(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"), from(":0.0", "b"))
		h.wait(time.Second)
		h.change(from("localhost:10", "c"), from("", "d"))
		desk, far := h.window(":0"), h.window("localhost:10")
		h.want("the desk's rings", desk.ids(), "[a b d]")
		h.want("the far rings", far.ids(), "[c]")
		h.want("the bells", []bool{desk.update().Bell.Ringing, far.update().Bell.Ringing}, "[true false]")
		mute := ring.PauseFor(time.Hour, time.Now())
		h.want("muting", far.Mute(mute, false), nil)
		h.want("the desk's bell", desk.update().Bell, surface.BellState{Silence: ring.Silence{Mute: mute}})

		h.want("answering", far.answer("c", "yes"), nil)
		h.want("the far window is dismissed", far.toldBye, true)
		h.want("windows started", h.starts, 2)
	})
}

func TestAWindowThatNeverConnectsHoldsUpNoOther(t *testing.T) {
	onHost(t, func(h *host) {
		h.start = func(display ring.Display) string {
			if display.X11 == ":0" {
				h.openWindow(display)
			}
			return ""
		}
		h.serve(from(":1", "stuck"), from(":0", "a"))
		h.want("the good window's rings", h.window(":0").ids(), "[a]")
		h.wait(30 * time.Second)
		h.want("the good window's rings", h.window(":0").ids(), "[a stuck]")
	})
}

func TestStaleCredentialsHarmOnlyTheirOwnRing(t *testing.T) {
	onHost(t, func(h *host) {
		stale := from(":0", "stale")
		stale.Request.Display.XAuthority = "stale"
		h.serve(stale, from(":0", "good"))
		h.want("the good ring is shown", h.window(":0").ring("good").ID, "good")
	})
}

func TestAWindowThatDiesComesBackWithItsDrafts(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"), from(":0", "b"))
		first := h.window(":0")
		first.Drawing("a")
		first.Keep("b", ring.Draft{Text: "half"})
		first.kill()
		h.want("the rings", h.window(":0").ids(), "[a b]")
		h.want("the draft", h.window(":0").ring("b").Draft, "half")
	})
}

func TestARingThatKeepsKillingItsWindowIsShownPlainAndThenEndsAlone(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "killer"), from(":0", "other"))
		for _, want := range []string{"[false false]", "[false false]", "[true true]", "[true true]"} {
			w := h.window(":0")
			h.want("plain", []bool{w.ring("killer").State.Plain, w.ring("other").State.Plain}, want)
			w.Drawing("killer")
			w.kill()
		}
		h.want("the reason", h.Outcome("killer").Reason, "the window keeps crashing while it shows this ring: ring-mcp-ui ended: panic: boom")
		h.want("the rings", h.window(":0").ids(), "[other]")
		h.want("the other is plain", h.window(":0").ring("other").State.Plain, false)
	})
}

func TestAWaitingWindowLeavesWhenItsRingGoesElsewhere(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		h.connect("", surface.Identity{Surface: ring.Window, Display: ring.Display{X11: ":1"}, AwaitsRing: true})
		h.wait(time.Second)
		h.change(from("", "script"))
		h.want("the refusals", []error{h.window(":0").answer("a", "x"), h.window(":0").answer("script", "x")}, "[<nil> <nil>]")
		h.want("exited", h.hasExited(), true)
	})
}

func TestAProgramThatCannotStartEndsInTheFallback(t *testing.T) {
	onHost(t, func(h *host) {
		h.start = func(ring.Display) string { return "exit status 127" }
		h.serve(from(":0", "a"))
		h.want("notified", h.notifications(), "[a: the window keeps ending as it starts: exit status 127: panic: boom]")
		h.want("the outcome", h.Outcome("a").Status, ring.NotShown)
		h.want("exited", h.hasExited(), true)
	})
}

func TestRingsWaitForAWatchingTerminalOnlyWhileItRuns(t *testing.T) {
	onHost(t, func(h *host) {
		h.running = []string{"watch"}
		h.serve(from("", "a"))
		h.wait(time.Second) // a new daemon waits for the surfaces that are running
		watch := h.connect("watch", watcher)
		h.wait(time.Hour)
		h.want("the terminal's rings", watch.ids(), "[a]")
		h.want("notified", len(h.notifications()), 0)
		watch.kill()
		h.want("the reason", h.Outcome("a").Reason, "cannot open ")
	})
}

func TestTheOtherSurfacesCloseARingAtOnceAndTheLoserIsTold(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"), from(":0", "b"))
		window, watch := h.window(":0"), h.connect("", watcher)
		window.Keep("a", ring.Draft{Text: "half"})
		h.want("the terminal's rings", watch.ids(), "[a b]")
		h.want("answering", watch.answer("a", "first"), nil)
		h.want("the window's rings", window.ids(), "[b]")
		h.want("notified", h.notifications(), "[a: it was answered in a terminal]")

		h.want("answering", window.answer("b", "first"), nil)
		h.want("the late answer", watch.answer("b", "second"), "the ring is no longer open: it was answered in the window")
		h.want("the history", h.History(), []string{
			"a answered terminal answer=first draft=half", "b answered window answer=first", "b late terminal draft=second",
		})
	})
}

func TestALiveRelayWinsOverTheMachinesOwnDisplay(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "untouched"), from(":0", "drafted"))
		h.window(":0").Keep("drafted", ring.Draft{Text: "half"})
		h.wait(time.Second)
		link := h.connect("", relay)
		h.wait(time.Second)
		h.change(from(":0", "new"))
		h.want("the relay's rings", link.ids(), "[drafted new untouched]")
		h.want("the window's rings", h.window(":0").ids(), "[drafted]")
		link.kill()
		h.want("the window's rings in a break", h.window(":0").ids(), "[drafted new untouched]")
	})
}

func TestRingsWaitOutABrokenLinkUntilItsLeaseEnds(t *testing.T) {
	onHost(t, func(h *host) {
		h.leaseEnd = time.Now().Add(time.Hour)
		h.serve(from("", "a"))
		h.wait(time.Hour - time.Second)
		h.want("notified", len(h.notifications()), 0)
		h.wait(time.Second)
		h.want("the outcome", h.Outcome("a").Status, ring.NotShown)
	})
}

func TestANewerRelayReplacesTheOld(t *testing.T) {
	onHost(t, func(h *host) {
		h.leaseEnd = time.Now().Add(time.Hour)
		h.serve(from("", "a"))
		old := h.connect("", relay)
		h.want("the old relay's rings", old.ids(), "[a]")
		h.want("the new relay's rings", h.connect("", relay).ids(), "[a]")
		h.want("the old relay's end", old.Err(), "a newer relay took over")
	})
}

func TestAWindowOutlastsItsDaemon(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"), from(":0", "ended meanwhile"))
		window := h.window(":0")
		window.Keep("a", ring.Draft{Text: "half"})
		h.wait(time.Second)
		h.stop()
		h.want("exited", h.hasExited(), true)
		h.want("the history", h.History(), []string{"a withdrawn draft=half"})

		answered := make(chan error)
		go func() {
			answered <- window.Submit("a", ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Text: "whole"}})
		}()
		h.wait(time.Second)
		h.running = []string{""}
		h.serve(ipc.Change{ID: "a", Saved: h.Kept("a")}, from(":0", "b"))
		h.want("answering", <-answered, nil)
		h.want("the rings", window.ids(), "[b]")
		h.want("windows started", h.starts, 1)
		h.want("the history", h.History(), []string{"a answered window answer=whole"})
	})
}

func TestShowReachesAWindow(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		window := h.window(":0")
		h.want("show", h.connect("", surface.Identity{}).Show(), nil)
		h.want("summoned", window.update().Summoned, true)
	})
}

func TestASurfaceThatEndsBeforeItConnectsHoldsNothingUp(t *testing.T) {
	onHost(t, func(h *host) {
		h.running = []string{"leaving"}
		h.serve(from(":0", "a"))
		locked(&h.mu, func() any { h.running = nil; return nil })
		h.wait(50 * time.Millisecond)
		h.want("a window is open", h.window(":0") != nil, true)
	})
}

func TestAnAnswerThatAnEarlierDaemonTookStillWins(t *testing.T) {
	onHost(t, func(h *host) {
		h.earlier = map[string]ring.Outcome{"a": {Status: ring.Answered, Draft: ring.Draft{Text: "first"}}}
		h.serve(from(":0", "a"))
		h.want("the second answer", h.window(":0").answer("a", "second"), "the ring is no longer open: it was answered")
		h.want("the outcome", h.Outcome("a"), "User answered: first")
	})
}
