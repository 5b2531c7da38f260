package daemon_test

import (
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const forever = 1000 * time.Hour

func TestAWindowThatHangsIsKilledAndComesBackWithItsDrafts(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		first := h.window(":0")
		first.Drawing("a")
		first.Keep("a", ring.Draft{Text: "half"})
		h.wait(time.Hour)
		first.stall(forever)
		h.change(from(":0", "b"))
		h.wait(21 * time.Second)
		h.want("windows killed", h.kills, 1)
		h.want("the rings", h.window(":0").ids(), "[a b]")
		h.want("the draft", h.window(":0").ring("a").Draft, "half")
	})
}

func TestASlowWindowIsLeftAlone(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		for _, id := range []string{"b", "c", "d"} {
			h.window(":0").stall(20 * time.Second)
			h.change(from(":0", id))
			h.wait(21 * time.Second)
		}
		h.want("windows started and killed", []int{h.starts, h.kills}, "[1 0]")
	})
}

func TestAWaitingWindowIsNotPolled(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		h.want("muting", h.window(":0").Mute(ring.PauseFor(ring.Day, time.Now()), false), nil)
		h.wait(time.Minute)
		h.window(":0").stall(forever)
		h.wait(time.Hour)
		h.want("windows killed", h.kills, 0)
	})
}

func TestARingThatKeepsHangingItsWindowEndsInTheFallback(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		for range 4 {
			h.window(":0").Drawing("a")
			h.window(":0").stall(forever)
			h.wait(21 * time.Second)
		}
		h.want("the outcome", h.Outcome("a").Status, ring.NotShown)
	})
}

func TestAHungWindowDoesNotOutlastItsRings(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		h.window(":0").stall(forever)
		h.want("answering", h.connect("", watcher).answer("a", "yes"), nil)
		h.wait(5 * time.Second)
		h.want("windows killed", h.kills, 1)
	})
}
