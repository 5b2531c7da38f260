//go:build linux && desktop

package e2e

import (
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// expectNoTapTaken looks at the store, where a tap that answers leaves its mark at once.
func (r *phoneRig) expectNoTapTaken() {
	r.T.Helper()
	if stored := r.stored(); strings.Contains(stored, `\"sent\":`) {
		r.T.Fatalf("something was sent: %s", stored)
	}
	r.expectOfPage("armed buttons", `() => document.querySelectorAll("[data-armed]").length`, "0")
}

// everyControl is where each control of the screen now lies.
func (r *phoneRig) everyControl() (places [][]string) {
	for place := range strings.SplitSeq(r.phone.Call(`() => [...document.querySelectorAll("main button")].map((each) => each.getBoundingClientRect())
		.filter(({y, bottom}) => y > 60 && bottom < innerHeight).map(({x, y, width, height}) => Math.round(x + width / 2) + " " + Math.round(y + height / 2))`), ",") {
		places = append(places, strings.Fields(place))
	}
	return places
}

func TestPhoneTakesNoTapOnWhatHasJustAppearedOrMoved(t *testing.T) {
	r := pairPhone(t, desk.Headless, "--allow-prompts")
	client := r.Client()
	above := client.Ring(titled("Above"))
	listed(r.Desk, 1)
	first := r.post("a", commandPrompt("First"))
	listed(r.Desk, 2)
	r.post("b", commandPrompt("Second"))
	r.visit(3, "First")
	r.phone.See(alwaysAllow)
	tapAll := func() {
		t.Helper()
		r.phone.Call(`() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 100))`)
		for _, place := range r.everyControl() {
			r.phone.Touch(place)
		}
	}

	// The second half of a double tap on a row, wherever it lands.
	r.phone.Tap("List")
	r.phone.Settle()
	r.phone.Quickly(func() {
		r.phone.Tap("First")
		tapAll()
	})
	r.expectNoTapTaken()

	// A ring above it in the list ends, and nothing moves.
	note := r.phone.Aim("Or write why not")
	above.Cancel()
	r.phone.See("1 more")
	if now := r.phone.Aim("Or write why not"); strings.Join(now, " ") != strings.Join(note, " ") {
		t.Errorf("the note's field went from %s to %s", note, now)
	}

	// The buttons move because the note grows, and because the page scrolls.
	r.phone.Settle()
	r.phone.Quickly(func() {
		r.phone.Write(strings.Repeat("no\n", 9))
		tapAll()
	})
	r.phone.Settle()
	r.phone.Quickly(func() {
		r.expectOfPage("the page scrolls", `() => { const before = scrollY; scrollBy(0, before ? -20 : 20); return scrollY !== before }`, "true")
		tapAll()
	})
	r.expectNoTapTaken()

	// A double tap on Deny, and on the button that leads on.
	r.phone.DoubleTap("Deny")
	mustContain(t, first().String(), "Selected: Deny")
	r.phone.See("First", "The machine has taken your answer")
	r.phone.Settle()
	r.phone.Quickly(func() {
		r.phone.Tap("Next ring")
		tapAll()
	})
	r.phone.See("Second", alwaysAllow)
	r.expectNoTapTaken()
}

func TestPhoneSaysThatTheRingBeingReadHasEnded(t *testing.T) {
	r := pairPhone(t, desk.Headless, "--allow-prompts")
	long := commandPrompt("Long")
	long.Message = strings.Repeat("echo hello\n", 100)
	r.post("a", long)
	listed(r.Desk, 1)
	long.Title = "Next"
	r.post("b", long)
	r.visit(2, "Long")
	allow := r.phone.Aim("Allow")
	r.Run("ring-mcp", "answer", "a", "--dismiss")
	r.phone.See("Long", "It was dismissed in a terminal. The ring is no longer open")
	r.expectOfPage("the word is in view", `() => (({y, bottom}) => y > 0 && bottom < innerHeight)(document.querySelector(".status").getBoundingClientRect())`, "true")
	r.phone.Shoot("ended")
	r.phone.Settle()
	r.phone.Quickly(func() {
		r.phone.Touch(allow)
		r.phone.Touch(allow)
	})
	r.expectNoTapTaken()
	r.phone.TryTap("Next ring")
	r.phone.Open("Next")
	r.expectOfPage("how far the next is scrolled", `() => scrollY`, "0")
}

func TestPhoneKeepsTextUntilItIsDiscarded(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	client := r.Client()
	call := client.Ring(titled("Slip"))
	r.followPush(1)
	r.phone.Write("a careful reply")
	r.phone.Tap("Dismiss")
	call.Expect(ring.Outcome{Status: ring.Dismissed}.String())
	r.phone.See("You dismissed it", "a careful reply")

	// A ring ends while the page is shut, and its machine leaves.
	call = client.Ring(titled("Overtaken"))
	r.visit(1, "Overtaken")
	r.phone.Write("another reply")
	r.phone.Do("open", "about:blank")
	r.Run("ring-mcp", "answer", listed(r.Desk, 1)[0], "--text", "first")
	call.Expect("User answered: first")
	r.awaitNothingRunning()
	r.phone.Do("open", r.phone.Page)
	r.phone.See("2 to check", "a careful reply", "another reply")
	r.phone.Shoot("list-kept")
	r.phone.Open("Overtaken")
	r.phone.See("It was answered in a terminal", "another reply")

	// A double tap neither discards it, nor reaches the next.
	r.phone.DoubleTap("Discard")
	r.phone.DoubleTap("Tap again to discard")
	r.phone.See("1 to check", "a careful reply", "Paired with laptop")
	r.mustNotShow("another reply")
}

// A phone's keyboard covers the page without moving it, and only the visual viewport tells.
func TestPhoneTakesNoTapOnWhatTheKeyboardHasJustUncovered(t *testing.T) {
	r := pairPhone(t, desk.Headless, "--allow-prompts")
	response := r.post("a", commandPrompt("Covered"))
	r.visit(1, "Covered")
	allow := r.phone.Aim("Allow")
	const leaveInView = `(value) => {
		Object.defineProperty(visualViewport, "height", {value: Number(value), configurable: true});
		visualViewport.dispatchEvent(new Event("resize"));
	}`
	r.phone.Call(leaveInView, allow[1])
	r.phone.Settle()
	r.phone.Quickly(func() {
		r.phone.Call(leaveInView, 740)
		r.phone.Touch(allow)
	})
	r.phone.Settle()
	if !strings.Contains(r.phone.Text(), alwaysAllow) {
		t.Fatal("a tap that was meant for the keyboard has allowed it")
	}
	r.phone.Tap("Deny")
	mustContain(t, response().String(), "Selected: Deny")
}
