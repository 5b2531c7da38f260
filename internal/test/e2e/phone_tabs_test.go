//go:build linux && desktop

package e2e

import (
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestPhoneTabsShareTheirDraftsAndRings(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	client := r.Client()
	call := client.Ring(pickADatabase())
	ending := client.Ring(titled("Ends"))
	r.visit(2, "Pick a database")
	r.phone.Write("older")
	r.phone.TurnTo(1)
	for range 5 { // more than the machine remembers asks
		r.phone.Do("reload")
		r.phone.Until("the reply", `() => Object.values(localStorage).some((item) => item.includes('"contact":"live"'))`)
	}
	r.phone.Open("Pick a database")
	r.phone.Write("newer")
	ending.Cancel()
	r.phone.Until("the other ring to go", `() => !document.body.innerText.includes("1 more")`)

	r.phone.TurnTo(0)
	r.phone.See("newer")
	r.mustNotShow("1 more")
	r.phone.Tap("Postgres")
	r.phone.Tap("Answer")
	call.Expect("User answered: Selected: Postgres | Note: newer")
	r.phone.TurnTo(1)
	r.phone.See("The machine has taken your answer")
}

func TestPhoneTabsShareTheirKeys(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	r.phone.Tap("Remove this machine")

	// `phone off` and a new pairing leave no twin, and the older tab's second tap removes nothing.
	r.phone.TurnTo(1)
	r.Run("ring-mcp", "phone", "off")
	r.pair("--name", "renamed")
	r.phone.TurnTo(0)
	r.phone.See("Paired with renamed", "Remove this machine")
	if stored := r.stored(); strings.Count(stored, "pairing/") != 1 {
		t.Errorf("the browser holds %s", stored)
	}

	// Remove says what it would drop, keeps the text, and holds for every tab.
	call := r.Client().Ring(titled("Unsent"))
	r.visit(1, "Unsent")
	r.phone.Write("half a thought")
	r.phoneNet.Cut()
	r.phone.See("No connection")
	r.phone.Tap("Answer")
	r.phone.See("Not sent yet")
	r.phone.TurnTo(1)
	r.phone.See("An answer has not arrived yet")
	r.phone.Tap("Remove this machine")
	r.phone.Shoot("remove")
	r.phone.Tap("Tap again to remove")
	r.phone.See("No machine is paired", "Not sent", "half a thought")
	r.phoneNet.Mend()
	r.phone.TurnTo(0)
	r.phone.See("Its machine was removed from this phone", "half a thought")
	r.askForList("afterwards")
	if stored := r.stored(); call.IsDone() || strings.Contains(stored, r.paired.Secret) {
		t.Errorf("the ring was answered, or the key is left: %s", stored)
	}
}

func TestPhoneTabsAgreeOnTheAnswerToAHooksPrompt(t *testing.T) {
	r := pairPhone(t, desk.Headless, "--allow-prompts")
	c := newClaude(r.Desk)
	hook := c.neglect("bash")
	r.followPush(1)
	r.phone.See("sleep 15")

	// Each notification opens a tab. The second one allows, while the server is away.
	r.phone.TurnTo(1)
	r.phone.See("sleep 15")
	r.server.Kill()
	r.phone.Tap("Allow")
	r.phone.TurnTo(0)
	r.phone.See("Not sent yet")
	r.mustNotShow("Deny")
	r.server.StartAfresh()
	c.expect(hook, `{"decision":{"behavior":"allow"},"hookEventName":"PermissionRequest"}`)
	r.phone.See("The machine has taken your answer")
}
