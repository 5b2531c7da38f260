//go:build linux && desktop

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestPhoneAnswersTheRingsOfTwoMachines(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	other := desk.Headless(t)
	if r.phone.Pair(other, r.server.URL, "--name", "build-box").Secret == r.paired.Secret {
		t.Fatal("two machines have one key")
	}
	r.phone.Tap("Show the rings")

	call := r.Client().Ring(pickADatabase())
	push := r.awaitPushes(1)[0]
	if push.Title != "Ring" || push.Message != "An agent is waiting." || push.Click != r.phone.Page {
		t.Errorf("the push is %+v", push)
	}
	r.phone.See("matches what billing") // the page that is open hears the push, and opens a lone ring
	notice := other.Client().Ring(titled("Migration finished", "options", []string{"OK"}))
	r.phone.See("1 more")
	r.phone.Tap("Postgres")
	r.phone.Write("and index the órders 🙂")
	r.phone.Shoot("choice")
	r.phone.Do("evaluate", "history.back()") // as the phone's own Back does
	r.phone.See("2 waiting", "Migration finished", "build-box", "Draft", "and index the órders 🙂")
	r.phone.Shoot("list")
	r.phone.Tap("Pick a database")
	r.phone.Do("reload")
	r.phone.See("matches what billing", "and index the órders 🙂")

	r.phone.Tap("Answer")
	call.Expect("User answered: Selected: Postgres | Note: and index the órders 🙂")
	r.phone.See("The machine has taken your answer")
	r.phone.Shoot("sent")
	if withdrawal := r.awaitPushes(2)[1]; withdrawal.Event != "message_delete" || withdrawal.SequenceID != push.SequenceID {
		t.Errorf("after %+v came %+v", push, withdrawal)
	}
	r.phone.Tap("Next ring")
	r.phone.See("About Migration finished")
	r.phone.Shoot("notice")
	r.phone.Tap("Dismiss")
	notice.Expect(ring.Outcome{Status: ring.Dismissed}.String())
	r.phone.See("Dismissed")
	r.phone.Tap("Back to the list")
	r.phone.See("Nothing is waiting")
	awaitHistory(r.Desk, "answered (phone)")
	r.awaitNothingRunning()
	r.expectServerIgnorantOf("Pick a database", "Postgres", "index the", "Migration", "build-box")
	if stored := r.stored(); strings.Contains(stored, "draft/") || strings.Contains(stored, "database") {
		t.Errorf("the browser still holds the ring: %s", stored)
	}

	r.phone.Do("reload")
	r.phone.See("If a ring is open on build-box or laptop")
	r.phone.Shoot("nothing")
}

func TestPhoneAllowsAPromptOnlyIfPairedForIt(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	response := r.post("command", commandPrompt("Run this command?"))
	r.followPush(1)
	r.phone.See("This phone can only deny", ring.ToTerminal)
	r.phone.Shoot("deny-only")
	r.mustNotShow("Allow\n", alwaysAllow)
	r.phone.Write("not in this release")
	r.phone.Tap("Deny")
	expectOutcome(t, response(), "User answered: Selected: Deny | Note: not in this release")
	r.awaitNothingRunning()

	r.pair("--allow-prompts")
	edit := editPrompt()
	edit.Warnings = []string{"Outside the project, through a link: ~/wiki/api.ts"}
	edit.Descriptions = []string{"", "The agent's other prompt is rejected too."}
	response = r.post("edit", edit)
	r.followPush(1)
	r.phone.See("Outside the project", "/work/shop-api/src/api.ts", "<U+202E>", "fix/limits", "You asked: raise the page size", "The agent's other prompt")
	r.phone.Shoot("permission-edit")
	r.phone.Tap("Allow")
	expectOutcome(t, response(), "User answered: Selected: Allow")
	r.phone.See("The machine has taken your answer")
	r.expectServerIgnorantOf("api.ts", "loadUser", "this release")
	if history := r.Run("ring-mcp", "history", "--json"); strings.Contains(history, "loadUser") {
		t.Errorf("the history has the prompt's input: %s", history)
	}
}

func TestPhoneDecidesWithTheWindowsButtons(t *testing.T) {
	r := pairPhone(t, desk.Headless, "--allow-prompts")
	plan, waiting := commandPrompt("Approve this plan?"), commandPrompt("Codex asks in its terminal")
	plan.Markdown, plan.Message, plan.Options, plan.Lasts, plan.Context = true, "# Plan\n\n1. Add the index\n2. Ship", []string{ring.Allow, ring.Deny}, nil, ""
	waiting.Options, waiting.Lasts = []string{ring.OK}, nil
	lasting, noted, deferred := r.post("a", commandPrompt("Run this command?")), r.post("b", commandPrompt("With a note")), r.post("c", commandPrompt("Not here"))
	planned, dismissed := r.post("d", plan), r.post("e", waiting)

	r.visit(5, "Run this command?")
	r.phone.See("Push the rebased branch", "Saved in this project's")
	r.phone.Shoot("permission")
	r.phone.DoubleTap(alwaysAllow)
	r.phone.See("Tap again to allow this")
	r.phone.Shoot("permission-armed")
	r.phone.Tap(alwaysAllow)
	mustContain(t, lasting().String(), "Selected: "+alwaysAllow)

	r.phone.Open("With a note")
	r.phone.Write("only the tests")
	r.phone.DoubleTap("Allow")
	r.phone.See("Tap again: Allow")
	r.phone.Shoot("permission-note")
	r.phone.Tap("Tap again: Allow")
	expectOutcome(t, noted(), "User answered: Selected: Allow | Note: only the tests")

	r.phone.Tap("Next ring")
	r.phone.Tap(ring.ToTerminal)
	expectOutcome(t, deferred(), "User answered: Selected: "+ring.ToTerminal)

	r.phone.Tap("Next ring")
	r.phone.See("Approve")
	r.phone.Shoot("plan")
	r.phone.Tap("Request changes")
	expectOutcome(t, planned(), "User answered: Selected: Deny")

	r.phone.Tap("Next ring")
	r.phone.See("Only the agent's terminal can answer this")
	r.phone.Shoot("in-terminal")
	if buttons := r.phone.Do("evaluate", `[...document.querySelectorAll("article button")].map((button) => button.innerText)`); buttons != "Dismiss" {
		t.Errorf("its buttons are %s", buttons)
	}
	r.phone.Tap("Dismiss")
	expectOutcome(t, dismissed(), ring.Outcome{Status: ring.Dismissed}.String())
}

func TestPhoneRacesWithTheWindow(t *testing.T) {
	r := pairPhone(t, desk.New)
	config := filepath.Dir(r.KeyFile()) + "/config.toml"
	desk.Must(t, os.WriteFile(config, []byte(`phone_delay = "1h"`), 0o600))
	client := r.Client()

	// A ring that has gone only to the desktop can be found. The phone is first, and the window's tab goes.
	r.phone.Tap("Show the rings")
	r.phone.See("Nothing is waiting")
	call := client.Ring(titled("Which port?"))
	r.AwaitReady(1)
	r.phone.Tap("Look again")
	r.phone.Write("8080")
	r.phone.Tap("Answer")
	call.Expect("User answered: 8080")
	r.awaitNothingRunning()

	// The window is first, while the phone's answer is on its way.
	desk.Must(t, os.WriteFile(config, []byte(`phone_delay = "1s"`), 0o600))
	call = client.Ring(titled("Which region?"))
	r.AwaitReady(1)
	r.awaitPushes(1)
	r.visit(1, "Which region?")
	r.phone.Write("Frankfurt, near the shops")
	held := r.phoneNet.Intercept(r.Desk, func() { r.phone.Tap("Answer") })
	r.Answer("Dublin")
	call.Expect("User answered: Dublin")
	r.phone.See("It was answered in the window. The ring ended without what you entered", "Frankfurt, near the shops")
	r.phone.Shoot("missed")
	if withdrawal := r.awaitPushes(2)[1]; withdrawal.Event != "message_delete" {
		t.Errorf("the last event is %+v", withdrawal)
	}
	r.awaitNothingRunning()

	// The late answer reaches the history, and not the next ring.
	r.server.Publish(r.paired.Topic(pairing.ToMachine), held)
	call = client.Ring(titled("Which region?"))
	awaitHistory(r.Desk, "Frankfurt, near the shops")
	if call.IsDone() {
		t.Errorf("the next ring ended: %s", call.Text())
	}
}
