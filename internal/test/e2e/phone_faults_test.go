//go:build linux && desktop

package e2e

import (
	"encoding/base64"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/test/testdesk"
)

func TestPhoneLosesNoAnswerToARestartOrALimit(t *testing.T) {
	r := pairPhone(t, testdesk.Headless)
	client := r.Client()

	// The server forgets everything, the answer too, which it had taken.
	call := client.Ring(pickADatabase())
	r.followPush(1)
	r.phone.Tap("radio", "Postgres")
	r.phone.Do("intercept", "Answer")
	r.phone.See("Not confirmed: laptop does not reply")
	r.phone.Shoot("unconfirmed")
	r.server.Kill()
	r.phone.See("No connection to laptop", "The server cannot be reached")
	r.phone.Shoot("no-server")
	r.phone.Do("reload")
	r.phone.See("Not confirmed: Pick a database")
	r.server.StartAfresh()
	call.Expect("User answered: Selected: Postgres")
	r.phone.See("Sent: Pick a database")
	r.awaitNothingRunning()

	// The daemon and the phone's program are killed, and the server limits the phone.
	before := len(r.messages(pairing.Push))
	call = client.Ring(titled("Which port?"))
	r.followPush(before + 1)
	r.phone.Do("write", "8080")
	r.phone.Do("refuse", "429")
	r.phone.Tap("button", "Answer")
	r.phone.See("Not sent yet. The server is limiting requests")
	r.phone.Shoot("limited")
	for _, pid := range append(r.PhoneProcesses(), r.Daemons()...) {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	r.phone.Do("refuse")
	call.Expect("User answered: 8080")
	r.phone.See("Sent: Which port?")
	r.awaitNothingRunning()
	if events := r.messages(pairing.Push)[before:]; len(events) != 2 {
		t.Errorf("want one push and its withdrawal, got %+v", events)
	}
}

func TestPhoneIgnoresWhatIsReplayedOrAltered(t *testing.T) {
	r := pairPhone(t, testdesk.Headless, "--allow-prompts")
	toMachine, toPhone := r.paired.Topic(pairing.ToMachine), r.paired.Topic(pairing.ToPhone)
	prompt := editPrompt()
	prompt.Created = time.Now() // so that the second ring is the same in every byte
	response := r.post("edit", prompt)
	r.followPush(1)
	r.phone.Tap("radio", "Allow")
	allow := r.phone.Do("intercept", "Allow")
	oldLists := r.messages(pairing.ToPhone)

	sealed, err := base64.StdEncoding.DecodeString(allow)
	testdesk.Must(t, err)
	for _, i := range []int{0, 20, len(sealed) - 1} {
		sealed[i] ^= 1
		r.server.Publish(toMachine, base64.StdEncoding.EncodeToString(sealed))
		sealed[i] ^= 1
	}
	r.server.Publish(toMachine, allow[:len(allow)-4])
	r.server.Publish(toMachine, oldLists[0].Message)
	r.server.Publish(toPhone, allow)
	r.expectStillOpen("first")

	r.server.Publish(toMachine, allow)
	if outcome := response(); outcome.String() != "User answered: Selected: Allow" {
		t.Errorf("the outcome is %+v", outcome)
	}
	r.phone.See("Sent: Edit src/api.ts")
	r.awaitNothingRunning()

	// A page that has just been opened believes no list that was made for another.
	r.phone.Do("reload")
	r.phone.See("No reply from laptop")
	r.phone.Do("evaluate", `window.shown = new Set();
		new MutationObserver(() => document.querySelectorAll("input").forEach((i) => shown.add(i.name))).observe(document.body, {subtree: true, childList: true})`)
	for _, list := range oldLists {
		r.server.Publish(toPhone, list.Message)
	}

	response = r.post("edit", prompt)
	r.server.Publish(toMachine, allow)
	r.expectStillOpen("second")
	r.phone.Tap("radio", "Deny")
	if shown := r.phone.Do("evaluate", "shown.size"); shown != "1" {
		t.Errorf("the page has shown %s rings", shown)
	}
	r.phone.Tap("button", "Deny")
	if outcome := response(); outcome.String() != "User answered: Selected: Deny" {
		t.Errorf("the outcome is %+v", outcome)
	}
}

// expectStillOpen asks for the list, which the machine does only after all earlier messages.
func (r *phoneRig) expectStillOpen(askID string) {
	r.T.Helper()
	ask := r.paired.Seal(pairing.ToMachine, []byte(`{"id":"`+askID+`"}`))
	r.server.Publish(r.paired.Topic(pairing.ToMachine), base64.StdEncoding.EncodeToString(ask))
	r.Await("the reply", func() bool {
		for _, m := range r.messages(pairing.ToPhone) {
			sealed, _ := base64.StdEncoding.DecodeString(m.Message)
			if list, _ := r.paired.Open(pairing.ToPhone, sealed); strings.Contains(string(list), askID) {
				return true
			}
		}
		return false
	})
	listed(r.Desk, 1)
}

func TestPhoneWorksOnAPrivateServerWithoutAttachments(t *testing.T) {
	const token = "tk_abcdefghijklmnopqrstuvwxyz012"
	r := unpairedRig(t, testdesk.Headless)
	r.server.Stop()
	r.server.StartAfresh("--attachment-cache-dir", "", "--auth-file", "auth.db", "--auth-default-access", "deny-all",
		"--auth-users", "me:$2a$10$"+strings.Repeat("a", 53)+":user", "--auth-access", "me:ring-*:rw", "--auth-tokens", "me:"+token)
	mustFail(r.Desk, "pair again with a --token", "phone", "pair", "--server", r.server.URL, "--page", r.phone.Page)
	r.phone.Pair(r.Desk, r.server, "--token", token, "--allow-prompts")
	doctor, _ := r.Command("ring-mcp", "doctor").Output()
	mustContain(t, string(doctor), "the server takes no attachments")

	long := editPrompt()
	long.Message = strings.Repeat("echo hello; ", 400)
	response := r.post("long", long)
	r.phone.See("does not take a ring of this size")
	r.phone.Shoot("too-large")
	if page := r.phone.Do("read"); strings.Contains(page, `radio "Allow"`) {
		t.Errorf("the page offers to allow what it does not show:\n%s", page)
	}
	r.phone.Tap("button", "Dismiss")
	if outcome := response(); outcome.Status != ring.Dismissed {
		t.Errorf("the outcome is %+v", outcome)
	}

	// A long reply can be edited, since the server has refused only a blank of its size.
	test := r.Start(r.Command("ring-mcp", "phone", "test"))
	r.phone.Tap("radio", "It works")
	r.phone.Do("write", strings.Repeat("long ", 700))
	r.phone.Tap("button", "Answer")
	r.phone.See("try a shorter one")
	r.phone.Do("write", "short")
	r.phone.Tap("button", "Answer")
	if test.ExitCode() != 0 {
		t.Errorf("phone test failed: %s", &test.Err)
	}
	mustContain(t, test.Out.String(), "Selected: It works | Note: short")
}

func TestPhoneThatAnotherSpoolHasEndsARingInTheFallback(t *testing.T) {
	r := pairPhone(t, testdesk.Headless)
	r.Client().Ring(pickADatabase())
	r.awaitPushes(1)
	r.Setenv("RING_SPOOL_DIR="+r.Root+"/second", "XDG_CACHE_HOME="+r.Root+"/cache") // as make demo does
	mustContain(t, r.Client().Ring(titled("T")).Text(), "no answer will come", "the rings of another spool")
}

func TestPhoneOffEndsAnOpenRingsWayToThePhone(t *testing.T) {
	r := pairPhone(t, testdesk.Headless)
	call := r.Client().Ring(pickADatabase())
	r.followPush(1)
	r.phone.Do("write", "half a thought")
	mustContain(t, r.Run("ring-mcp", "phone", "off"), "forgotten")
	mustContain(t, call.Text(), "no answer will come")
	r.phone.See("this phone is no longer paired", "half a thought")
	r.awaitPushes(2)
	r.awaitNothingRunning()
	mustContain(t, r.Run("ring-mcp", "phone", "off"), "No phone is paired")

	r.phone.Do("evaluate", `document.querySelector("details").open = true`)
	r.phone.Tap("button", "Remove")
	r.phone.See("No machine is paired")
	r.phone.Shoot("unpaired")
	if left := r.phone.Do("evaluate", "localStorage.length"); left != "0" {
		t.Errorf("the browser still holds %s items", left)
	}
	r.phone.Do("open", r.paired.Link()[:len(r.phone.Page)+20])
	r.phone.See("This link is not complete")
	r.phone.Do("open", r.paired.Link())
	r.phone.See("Pair with laptop?")
	r.phone.Shoot("offer")
	r.phone.Tap("button", "Cancel")
	r.phone.See("No machine is paired")
}

func TestPhoneTabsAgreeOnTheAnswerToAHooksPrompt(t *testing.T) {
	r := pairPhone(t, testdesk.Headless, "--allow-prompts")
	c := newClaude(r.Desk)
	hook := c.neglect("bash")
	r.followPush(1)
	r.phone.See("sleep 15")
	r.phone.Tap("radio", "Deny")

	// Each notification opens a tab. The second one allows, while the server is away.
	r.phone.Do("evaluate", `window.other = open(location.href), 0`)
	inOther := func(script string) string { return r.phone.Do("evaluate", "other.document.querySelector"+script) }
	r.Await("the second tab", func() bool { return inOther(`("input")?.value`) == "Allow" })
	r.server.Kill()
	r.Await("its answer", func() bool {
		inOther(`("input:not(:checked)[value=Allow]")?.click()`)
		inOther(`(".primary").click()`)
		return inOther(`("fieldset").disabled`) == "true"
	})
	r.Await("the first tab to follow", func() bool { return strings.Contains(r.phone.Do("read"), `radio "Allow" [checked] [disabled]`) })
	r.server.StartAfresh()
	c.expect(hook, `{"decision":{"behavior":"allow"},"hookEventName":"PermissionRequest"}`)
	r.phone.See("Sent: ")
}
