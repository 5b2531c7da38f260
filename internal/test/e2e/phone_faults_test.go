//go:build linux && desktop

package e2e

import (
	"encoding/base64"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestPhoneLosesNoAnswerToARestartOrALimit(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	client := r.Client()

	// The server forgets everything, the answer too, which it had taken.
	call := client.Ring(pickADatabase())
	r.followPush(1)
	r.phone.Tap("Postgres")
	r.phoneNet.Intercept(r.Desk, func() { r.phone.Tap("Answer") })
	r.phone.See("Not confirmed")
	r.phone.Shoot("unconfirmed")
	r.server.Kill()
	r.phone.Tap("List")
	r.phone.See("No connection to laptop", "The server cannot be reached", "Not confirmed")
	r.phone.Shoot("no-server")
	r.phone.Open("Pick a database")
	r.phone.Tap("Stop showing this") // which does not take it back
	r.phone.See("No connection to laptop")
	r.mustNotShow("Pick a database")
	r.server.StartAfresh()
	call.Expect("User answered: Selected: Postgres")
	r.awaitNothingRunning()

	// The phone is offline, and is reloaded. Then the daemon and the phone's program are killed.
	before := len(r.messages(pairing.Push))
	call = client.Ring(titled("Which port?"))
	r.awaitPushes(before + 1)
	r.visit(1, "Which port?")
	r.phone.Write("8080")
	r.phoneNet.Cut()
	r.phone.Tap("Answer")
	r.phone.Do("reload")
	r.phone.See("Not sent yet", "The server cannot be reached", "8080")
	r.phone.Shoot("unsent")
	for _, pid := range append(r.PhoneProcesses(), r.Daemons()...) {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}

	// The server may keep what it says it refused, so the answer stays as it is.
	r.phoneNet.Refuse(http.StatusBadRequest)
	r.phone.See("Not sent yet", "The server answers with error 400")
	r.expectOfPage("the fields", `() => document.querySelectorAll("textarea").length`, "0")
	r.phoneNet.Mend()
	call.Expect("User answered: 8080")
	r.phone.See("The machine has taken your answer")
	r.awaitNothingRunning()
	if events := r.messages(pairing.Push)[before:]; len(events) != 2 {
		t.Errorf("want one push and its withdrawal, got %+v", events)
	}
}

const token = "tk_abcdefghijklmnopqrstuvwxyz012"

// account gives a server one user, who has that token and no tier.
var account = []string{"--auth-file", "auth.db", "--auth-users", "me:$2a$10$" + strings.Repeat("a", 53) + ":user", "--auth-tokens", "me:" + token}

func TestPhoneGoesByTheServersAllowance(t *testing.T) {
	r := unpairedRig(t, desk.Headless, append([]string{"--visitor-message-daily-limit", "40"}, account...)...)
	r.pair("--token", token)
	client := r.Client()
	client.Ring(titled("Pushed"))
	r.visit(1, "Pushed")
	r.phone.Write("late in the day")
	useUp := func(n int) {
		for range n {
			response, err := http.Post(r.server.URL+"/other", "text/plain", nil)
			desk.Must(t, err)
			desk.Must(t, response.Body.Close())
		}
	}

	// Another machine at this address finds too few messages left for a push.
	other := desk.Headless(t)
	other.Run("ring-mcp", "phone", "pair", "--server", r.server.URL, "--page", r.phone.Page, "--token", token)
	useUp(20)
	mustContain(t, other.Client().Ring(titled("Too late")).Text(), "no answer will come", "today's allowance")

	// None is left, and no tab, reload or connection makes the page try again.
	useUp(20)
	r.phone.Tap("Answer")
	r.phone.See("Not sent yet", "Today's allowance of messages on the server is used up")
	r.phone.Shoot("allowance")
	requests := r.phoneNet.Requests.Load()
	r.phone.Do("reload")
	r.phone.TurnTo(1)
	r.phone.Call(`() => dispatchEvent(new Event("online"))`)
	r.phone.Open("Pushed")
	r.phone.See("Today's allowance", "late in the day")
	if more, refusals := r.phoneNet.Requests.Load()-requests, r.phoneNet.Refusals.Load(); more != 0 || refusals != 1 {
		t.Errorf("the page made %d more requests, and drew %d refusals", more, refusals)
	}
	r.server.Kill()
	r.server.StartAfresh(account...)
	r.phone.Tap("Try again")
	r.phone.See("The machine has taken your answer")
}

func TestPhoneIgnoresWhatIsReplayedOrAltered(t *testing.T) {
	r := pairPhone(t, desk.Headless, "--allow-prompts")
	toMachine, toPhone := r.paired.Topic(pairing.ToMachine), r.paired.Topic(pairing.ToPhone)
	prompt := editPrompt()
	prompt.Created = time.Now() // so that the second ring is the same in every byte
	response := r.post("edit", prompt)
	r.followPush(1)
	r.phone.See("loadUser")
	r.phone.Until("the reply", `() => Object.values(localStorage).some((item) => item.includes('"contact":"live"'))`)
	allow := r.phoneNet.Intercept(r.Desk, func() { r.phone.Tap("Allow") })
	oldLists := r.messages(pairing.ToPhone)

	sealed, err := base64.StdEncoding.DecodeString(allow)
	desk.Must(t, err)
	for _, i := range []int{0, 20, len(sealed) - 1} {
		sealed[i] ^= 1
		r.server.Publish(toMachine, base64.StdEncoding.EncodeToString(sealed))
		sealed[i] ^= 1
	}
	r.server.Publish(toMachine, allow[:len(allow)-4])
	r.server.Publish(toMachine, oldLists[0].Message)
	r.server.Publish(toPhone, allow)
	r.askForList("first")
	listed(r.Desk, 1)

	r.server.Publish(toMachine, allow)
	expectOutcome(t, response(), "User answered: Selected: Allow")
	r.phone.See("The machine has taken your answer")
	r.awaitNothingRunning()

	// A page that knows nothing of the earlier ring believes no list that was made for another.
	r.phone.Call(`() => Object.keys(localStorage).filter((key) => key.startsWith("news/")).forEach((key) => localStorage.removeItem(key))`)
	r.phone.Do("reload")
	r.phone.See("If a ring is open on laptop")
	r.phone.Call(`() => {
		window.shown = new Set();
		new MutationObserver(() => shown.add(history.state?.ticket)).observe(document.body, {subtree: true, childList: true});
	}`)
	for _, list := range oldLists {
		r.server.Publish(toPhone, list.Message)
	}
	response = r.post("edit", prompt)
	r.server.Publish(toMachine, allow)
	r.askForList("second")
	r.phone.Tap("Deny")
	expectOutcome(t, response(), "User answered: Selected: Deny")
	r.expectOfPage("the rings shown", `() => [...shown].filter(Boolean).length`, "1")
}

func TestPhoneWorksOnAPrivateServerWithoutAttachments(t *testing.T) {
	r := unpairedRig(t, desk.Headless, append([]string{"--attachment-cache-dir", "", "--auth-default-access", "deny-all", "--auth-access", "me:ring-*:rw"}, account...)...)
	mustFail(r.Desk, "pair again with a --token", "phone", "pair", "--server", r.server.URL, "--page", r.phone.Page)
	r.pair("--token", token, "--allow-prompts")
	doctor, _ := r.Command("ring-mcp", "doctor").Output()
	mustContain(t, string(doctor), "the server takes no attachments")

	long := editPrompt()
	long.Message = strings.Repeat("echo hello; ", 400)
	response := r.post("long", long)
	r.visit(1, "Edit src/api.ts")
	r.phone.See("does not take a ring of this size")
	r.mustNotShow("Allow")
	r.phone.Tap("Deny")
	expectOutcome(t, response(), "User answered: Selected: Deny")

	// A long reply can be edited, since the server has refused only a blank of its size.
	test := r.Start(r.Command("ring-mcp", "phone", "test"))
	r.visit(1, "Test ring")
	r.phone.Tap("It works")
	r.phone.Write(strings.Repeat("long ", 700))
	r.phone.Tap("Answer")
	r.phone.See("try a shorter one")
	r.phone.Write("short")
	r.phone.Tap("Answer")
	if test.ExitCode() != 0 {
		t.Errorf("phone test failed: %s", &test.Err)
	}
	mustContain(t, test.Out.String(), "Selected: It works | Note: short")
}

func TestPhoneThatAnotherSpoolHasEndsARingInTheFallback(t *testing.T) {
	t.Parallel()
	r := pairHeard(t)
	r.Client().Ring(pickADatabase())
	r.awaitPushes(1)
	r.Setenv("RING_SPOOL_DIR="+r.Root+"/second", "XDG_CACHE_HOME="+r.Root+"/cache") // as make demo does
	mustContain(t, r.Client().Ring(titled("T")).Text(), "no answer will come", "the rings of another spool")
}

func TestPhoneOffEndsAnOpenRingsWayToThePhone(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	call := r.Client().Ring(pickADatabase())
	r.followPush(1)
	r.phone.Write("half a thought")
	mustContain(t, r.Run("ring-mcp", "phone", "off"), "forgotten")
	mustContain(t, call.Text(), "no answer will come")
	r.phone.See("This phone is no longer paired", "half a thought")
	r.awaitPushes(2)
	r.awaitNothingRunning()
	mustContain(t, r.Run("ring-mcp", "phone", "off"), "No phone is paired")
}
