//go:build linux && desktop

package e2e

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// The samples are as f7532a7 stored them, with one ring drafted, one answered but not
// sent, and one ended with a draft. Only their two addresses are replaced.
func TestPhonePairedWithTheSecondReleaseGoesOn(t *testing.T) {
	r := unpairedRig(t, desk.Headless)
	sample := func(name string) string {
		data, err := os.ReadFile("testdata/f7532a7/" + name)
		desk.Must(t, err)
		text := regexp.MustCompile(`("page": ")[^"]+`).ReplaceAllString(string(data), "${1}"+r.phone.Page)
		return regexp.MustCompile(`(server\\?": ?\\?")[^"\\]+`).ReplaceAllString(text, "${1}"+r.server.URL)
	}
	r.Run("ring-mcp", "list") // makes the spool
	unpack(r.Desk, sample("phone.txtar"))
	r.paired = r.Pairing()
	key, err := os.ReadFile(r.KeyFile())
	desk.Must(t, err)
	doctor, _ := r.Command("ring-mcp", "doctor").Output()
	mustContain(t, strings.Join(strings.Fields(string(doctor)), " "), "note phone it is not known when it was last heard from")

	r.Start(r.Command("ring-mcp", "daemon"))
	r.phone.Do("open", r.phone.Page+"icon.svg")
	r.phone.Call(`(items) => Object.assign(localStorage, items)`, json.RawMessage(sample("phone-page.json")))
	r.phone.Do("open", r.phone.Page)
	expectOutcome(t, r.awaitResponse("answered"), "User answered: Selected: Postgres | Note: unlogged tables")
	r.phone.Open("Which region?")
	r.phone.See("It was answered in a terminal", "Frankfurt")
	r.phone.Open("Which store?")
	r.phone.Tap("Answer")
	expectOutcome(t, r.awaitResponse("drafted"), "User answered: Selected: SQLite | Note: one file per shop")

	response := r.post("edit", editPrompt())
	r.visit(1, "Edit src/api.ts")
	r.phone.Tap("Allow")
	expectOutcome(t, response(), "User answered: Selected: Allow")
	if now, _ := os.ReadFile(r.KeyFile()); string(now) != string(key) {
		t.Errorf("the key file has become %s", now)
	}
}

// A release's page is replaced before its users upgrade. The body is as f7532a7 sends it, with no effects.
func TestPhoneNamesThePickInAnOlderMachinesPrompt(t *testing.T) {
	r := unpairedRig(t, desk.Headless)
	r.phone.Do("open", r.phone.Page)
	r.expectOfPage("the button that sends", `async () => {
		const {makeForm} = await import("./form.js");
		const options = ["Allow", "Always allow make", "Deny"].map((value) => ({value, label: value}));
		const form = makeForm("laptop", {ticket: "a"}, {options, single: true, takesText: true, permission: true});
		form.show({selected: ["Always allow make"], text: "no"});
		return form.element.querySelector(".primary").textContent;
	}`, "Always allow make")
}
