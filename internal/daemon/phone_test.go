package daemon_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
)

// A fakePhone stands for the pairing and the phone's program.
type fakePhone struct {
	paired, crashes bool
	starts          int
	screen          *screen
}

func (h *host) IsPaired() bool { return locked(&h.mu, func() bool { return h.phone.paired }) }

func (h *host) StartPhone(ring.Display) (launch.Process, error) {
	ended := make(chan string, 1)
	var s *screen
	if h.phone.crashes {
		ended <- "ring-mcp-phone ended"
	} else {
		s = h.connect("", surface.Identity{Surface: ring.Phone})
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.phone.starts++
	h.phone.screen = s
	return launch.Process{Ended: ended}, nil
}

func (h *host) phoneStarts() int { return locked(&h.mu, func() int { return h.phone.starts }) }

func onPairedHost(t *testing.T, test func(h *host)) {
	t.Helper()
	onHost(t, func(h *host) {
		h.phone.paired = true
		h.choices.PhoneDelay = 2 * time.Minute
		test(h)
	})
}

func (h *host) push(id string) ring.Push {
	synctest.Wait()
	return h.phone.screen.ring(id).State.Push
}

func TestNothingOfThePhoneRunsUntilItIsPaired(t *testing.T) {
	onHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		h.wait(time.Hour)
		h.want("starts", h.phoneStarts(), 0)
	})
}

func TestARingGoesToThePhoneAfterTheDelayWithNoInput(t *testing.T) {
	onPairedHost(t, func(h *host) {
		h.serve(from(":0", "a"))
		h.want("starts while the window opens", h.phoneStarts(), 0)
		h.wait(time.Minute)
		h.want("what the page would list", h.phone.screen.ids(), "[a]")
		h.window(":0").Touch()
		h.wait(2*time.Minute - time.Second)
		h.want("the push", h.push("a"), "")
		h.wait(time.Second)
		h.want("the push", h.push("a"), ring.PushIfIdle)
		for range 7 {
			h.window(":0").Touch()
			h.want("the push", h.push("a"), "")
			h.wait(time.Minute)
		}
		h.want("the push after ten minutes", h.push("a"), ring.PushNow)
		h.want("starts", h.phoneStarts(), 1)
	})
}

func TestASnoozeAndQuietHoursHoldThePushBack(t *testing.T) {
	for display, whileQuiet := range map[string]ring.Push{":0": "", "": ring.PushHeld} {
		onPairedHost(t, func(h *host) {
			hour := time.Duration(time.Now().Hour()) * time.Hour
			h.choices.QuietHours = ring.Hours{From: hour, To: (hour + 3*time.Hour) % ring.Day}
			h.SavePause(config.Snooze, pauseFor(time.Hour))
			h.serve(from(display, "a"))
			h.wait(59 * time.Minute)
			h.want("snoozed", h.push("a"), "")
			h.wait(time.Hour)
			h.want("quiet", h.push("a"), whileQuiet)
			h.wait(62 * time.Minute)
			h.want("afterwards", h.push("a"), ring.PushNow)
			h.want("fallbacks", h.notifications(), "[]")
		})
	}
}

func TestOnlyARingWithNoOtherSurfaceEndsWithThePhone(t *testing.T) {
	onPairedHost(t, func(h *host) {
		h.serve(from("", "alone"))
		h.want("the push", h.push("alone"), ring.PushNow)
		h.phone.screen.Unreachable("alone", "no server")
		h.wait(time.Second)
		h.change(from(":0", "desk"))
		h.phone.screen.Unreachable("desk", "no server")
		h.wait(time.Hour)
		h.want("the window's rings", h.window(":0").ids(), "[desk]")
		h.want("fallbacks", h.notifications(), "[alone: cannot open ; and it cannot be sent to the paired phone: no server]")
	})
}

func TestAPhoneProgramThatKeepsCrashingIsGivenUp(t *testing.T) {
	onPairedHost(t, func(h *host) {
		h.phone.crashes = true
		h.serve(from(":0", "desk"))
		h.wait(time.Hour)
		h.want("starts", h.phoneStarts(), 4)
		h.want("the window's rings", h.window(":0").ids(), "[desk]")
	})
}

func TestAnAnswerFromThePhoneFitsOnlyTheRingThatItShowed(t *testing.T) {
	onPairedHost(t, func(h *host) {
		h.serve(from("", "a"))
		synctest.Wait()
		shown := h.phone.screen.ring("a").Request
		other := shown
		other.Message += "!"
		answer := ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Text: "yes"}}
		for _, digest := range []string{"", other.Digest("a"), shown.Digest("b")} {
			h.want("late", errors.Is(h.phone.screen.SubmitFor("a", digest, answer), ring.ErrLate), true)
		}
		h.want("the verdict", h.phone.screen.SubmitFor("a", shown.Digest("a"), answer), nil)
		h.want("the outcome", h.Outcome("a").Text, "yes")
	})
}
