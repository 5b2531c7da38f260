package selftest

import (
	"cmp"
	"runtime"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
)

const (
	// guardTime, typingGap and doublePress are the window's, as docs/window.md promises them.
	guardTime   = 400 * time.Millisecond
	typingGap   = time.Second
	doublePress = 300 * time.Millisecond

	word   = "bell 21"
	exotic = ` "naïve" <ß> \ 铃 🔔`
)

var options = []string{"First", "Second, née 二", "Third"}

func stopIfElsewhere(keyboard probe.Holder) {
	if keyboard == probe.Stranger {
		end(stopped, "the keyboard went to a window that is not the test's")
	}
}

func hasKeyboard(want, got probe.Holder) (missing string) {
	return unless(got == want, "%s has the keyboard instead of %s", got, want)
}

// tryPress presses nothing while another of the test's windows has the keyboard, or none.
func (r *rig) tryPress(to probe.Holder, key probe.Key) (missing string) {
	must(r.ctx.Err())
	reply := r.ask(probe.Request{Method: "Press", Key: key, To: to})
	stopIfElsewhere(reply.Keyboard)
	if reply.Error != "" {
		end(stopped, "%s", reply.Error)
	}
	return hasKeyboard(to, reply.Keyboard)
}

func (r *rig) press(to probe.Holder, keys ...probe.Key) {
	for _, key := range keys {
		r.await(func() string { return r.tryPress(to, key) })
	}
}

// write types into Ring's window, and waits until it holds the draft.
func (r *rig) write(text string) {
	for _, character := range text {
		r.press(probe.Ring, probe.Key(character))
	}
	r.draft.Text += text
	r.awaitDraft()
}

// typeBehind proves that the backdrop gets keys.
func (r *rig) typeBehind() {
	r.press(probe.Backdrop, "b")
	r.backdrop.Keys++
	r.await(func() string {
		return unless(r.look().Keys == r.backdrop.Keys, "a key did not reach the fullscreen window")
	})
}

// show leaves the keyboard alone if the person has taken it elsewhere.
func (r *rig) show() {
	stopIfElsewhere(r.look().Keyboard)
	r.ringMCP("show")
}

func (r *rig) awaitKeyboard(want probe.Holder) {
	r.await(func() string { return hasKeyboard(want, r.look().Keyboard) })
}

func checkKeyboardKept(r *rig) string {
	time.Sleep(guardTime) // a window may take the keyboard a moment after it appears
	v := r.look()
	stopIfElsewhere(v.Keyboard)
	require(v.Keyboard == probe.Backdrop, "%s has the keyboard, unasked", v.Keyboard)
	require(v.Losses <= r.backdrop.Losses, "the fullscreen window lost the keyboard for a moment")
	r.typeBehind()
	return "the fullscreen window still gets the keys"
}

func checkShow(r *rig) string {
	r.show()
	r.awaitKeyboard(probe.Ring)
	return "`show` brings the keyboard"
}

func checkPick(r *rig) string {
	r.press(probe.Ring, probe.Down, "2")
	r.draft.Selected = options[1:2]
	r.awaitDraft()
	return "a digit picks its option"
}

func checkTyping(r *rig) string {
	time.Sleep(typingGap) // or the digit would count as text
	r.write(word)
	if runtime.GOOS == "windows" {
		r.write("🔔") // which Gio alone would drop
		return "typed text arrives, with digits and an emoji"
	}
	return "typed text arrives, with digits"
}

func checkAnswer(r *rig) string {
	r.answerWith(probe.Enter)
	return "Enter sends it, and the agent gets exactly what was entered"
}

// answerWith presses the key, and again if a busy window took it for an early one.
func (r *rig) answerWith(key probe.Key) {
	next := time.Now().Add(guardTime)
	r.await(func() string {
		if r.hasResult() {
			return ""
		}
		if time.Now().Before(next) || len(r.tabs()) == 0 {
			return noReply
		}
		next = time.Now().Add(5 * guardTime)
		return cmp.Or(r.tryPress(probe.Ring, key), string(key)+" does not send the answer")
	})
	r.expectAnswer()
}

func checkKeyboardBack(r *rig) string {
	r.clearRings()
	r.awaitKeyboard(probe.Backdrop)
	r.typeBehind()
	return "the fullscreen window gets the keys again"
}

// checkSecondEnter tries again if a busy machine has made the second press late.
func checkSecondEnter(r *rig) string {
	if runtime.GOOS == "darwin" {
		end(skipped, "without the person's permission, no key can be sent through macOS itself")
	}
	for range 3 {
		r.ring()
		checkShow(r)
		time.Sleep(guardTime)
		first := time.Now()
		r.press(probe.Ring, probe.Enter)
		// On its way back the keyboard may be the window manager's, which must not stop the test.
		second := probe.Request{Method: "Press", Key: probe.Enter, To: probe.Backdrop}
		for time.Since(first) < doublePress && r.ask(second).Keyboard != probe.Backdrop {
			time.Sleep(poll)
		}
		wasSoon := time.Since(first) < doublePress
		r.clearRings()
		r.awaitKeyboard(probe.Backdrop)
		if wasSoon {
			require(r.look().Keys == r.backdrop.Keys, "the second press reached the fullscreen window")
			return "a doubled Enter stays out of the window behind"
		}
		r.backdrop.Keys = r.look().Keys
	}
	end(skipped, "the machine is too busy to press Enter twice in time")
	return ""
}

func checkDraft(r *rig) string {
	r.ring()
	checkShow(r)
	r.write(word)
	old := r.window()
	require(old != 0, "the window has ended by itself")
	must(kill(old))
	r.await(func() string {
		return cmp.Or(unless(r.window() != old && r.window() != 0, "no window came after the one that was killed"), r.isOnScreen())
	})
	checkShow(r)
	r.answerWith(probe.CtrlEnter)
	return "a new window brings back what a killed one held, and a chord sends it"
}
