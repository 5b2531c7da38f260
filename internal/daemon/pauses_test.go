package daemon_test

import (
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
)

func pauseFor(length time.Duration) ring.Pause { return ring.PauseFor(length, time.Now()) }

func (s *screen) isDismissed() bool {
	s.update()
	return locked(&s.mu, func() bool { return s.toldBye })
}

func TestASnoozePutsEveryWindowAwayAndBringsAllBack(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"), from(":1", "b"))
		desk, far := h.window(":0"), h.window(":1")
		desk.Keep("a", ring.Draft{Text: "half"})
		h.want("snoozing", desk.Snooze(pauseFor(10*time.Minute)), nil)
		h.want("the windows are dismissed", desk.isDismissed() && far.isDismissed(), true)

		h.change(from(":0", "new"))
		h.wait(10*time.Minute - time.Second)
		h.want("windows started", locked(&h.mu, func() int { return h.starts }), 2)
		h.want("what the new ring's asker sees", h.Kept("new").Request.Title, "new")
		h.wait(time.Second)
		h.want("the desk's rings", h.window(":0").ids(), "[a new]")
		h.want("the far rings", h.window(":1").ids(), "[b]")
		h.want("the draft", h.window(":0").ring("a").Draft, "half")
		h.want("the bell", h.window(":0").update().Bell.Ringing, true)
	})
}

func TestASnoozedRingFallsBackOnlyAfterwards(t *testing.T) {
	onHost(t, func(h *host) {
		h.SavePause(config.Snooze, pauseFor(time.Hour))
		h.serve(from("", "a"))
		h.wait(time.Hour - time.Second)
		h.want("notified", h.notifications(), "[]")
		h.wait(time.Second)
		h.want("the outcome", h.Outcome("a").Status, ring.NotShown)
	})
}

func TestAWindowThatStartsDuringASnoozeGetsNoRing(t *testing.T) {
	onHost(t, func(h *host) {
		h.SavePause(config.Snooze, pauseFor(time.Hour))
		h.serve(from(":0", "a"))
		w := h.connect("", surface.Identity{Surface: ring.Window, Display: ring.Display{X11: ":0"}})
		h.want("dismissed", w.isDismissed(), true)
		h.want("the rings", w.ids(), "[]")
		h.want("the bell", w.update().Bell.Ringing, false)
	})
}

func TestShowEndsASnoozeAndSummonsTheWindow(t *testing.T) {
	onHost(t, func(h *host) {
		h.SavePause(config.Snooze, pauseFor(time.Hour))
		h.serve(from(":0", "a"))
		h.want("showing", h.connect("", surface.Identity{}).Show(), nil)
		h.want("summoned", h.window(":0").update().Summoned, true)
		h.want("the next daemon is snoozed", h.LastPause(config.Snooze).Holds(time.Now()), false)
	})
}

func TestASnoozeThatRanOutUnnoticedEndsWithinHalfAMinute(t *testing.T) {
	onHost(t, func(h *host) {
		h.SavePause(config.Snooze, pauseFor(time.Hour))
		h.serve(from(":0", "a"))
		h.wait(time.Second)
		// After a suspend, the wall clock is past the end and no timer has fired.
		h.SavePause(config.Snooze, ring.PauseFor(time.Hour, time.Now().Add(-2*time.Hour)))
		h.wait(30 * time.Second)
		h.want("the rings", h.window(":0").ids(), "[a]")
	})
}

func TestADeletedFileEndsNoSnooze(t *testing.T) {
	onHost(t, func(h *host) {
		h.SavePause(config.Snooze, pauseFor(time.Hour))
		h.serve(from(":0", "a"))
		h.SavePause(config.Snooze, ring.Pause{})
		h.wait(time.Minute)
		h.want("windows started", locked(&h.mu, func() int { return h.starts }), 0)
	})
}

func TestMuteLastsThroughARunOfPrompts(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "first"))
		h.want("muting", h.window(":0").Mute(pauseFor(ring.LeastMute), true), nil)
		h.want("answering", h.window(":0").answer("first", "yes"), nil)
		for _, id := range []string{"second", "third", "too late"} {
			h.want("exited", h.hasExited(), true)
			h.wait(5 * time.Minute)
			h.serve(from(":0", id))
			h.want("the bell for the "+id, h.window(":0").update().Bell.Ringing, id == "too late")
			h.want("answering", h.window(":0").answer(id, "yes"), nil)
		}
	})
}

func TestAHeldMuteOutlastsTheDaemon(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		w := h.window(":0")
		h.want("muting", w.Mute(pauseFor(ring.LeastMute), true), nil)
		h.wait(time.Hour)
		h.stop()
		<-h.exited
		h.serve(from(":0", "a"))
		h.wait(time.Second)
		h.want("the bell", w.update().Bell, surface.BellState{Silence: ring.Silence{Held: true}})
	})
}

func TestQuietHoursHideNoRingAndReachATerminal(t *testing.T) {
	onHost(t, func(h *host) {
		clock := time.Duration(time.Now().Hour()) * time.Hour
		h.choices.QuietHours = ring.Hours{From: clock, To: (clock + 2*time.Hour) % ring.Day}
		h.serve(from(":0", "a"))
		terminal, w := h.connect("", watcher), h.window(":0")
		h.want("the rings", w.ids(), "[a]")
		h.want("the bell", w.update().Bell.Ringing, false)
		h.want("the terminal's bell is on", terminal.update().Bell.Silence == ring.Silence{}, false)
		h.wait(2 * time.Hour)
		h.want("the bell", w.update().Bell, surface.BellState{Ringing: true})
	})
}
