//go:build linux && desktop

package e2e

import (
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func ringID(t testing.TB, text string) desk.Args {
	t.Helper()
	id := regexp.MustCompile(`[0-9a-f-]{36}`).FindString(text)
	if id == "" {
		t.Fatalf("no id in %q", text)
	}
	return desk.Args{"id": id}
}

// writeDraft types into the active tab, and waits until the daemon has kept it.
func writeDraft(d *desk.Desk, tabs int, text string) {
	d.T.Helper()
	d.AwaitReady(tabs)
	d.Type(text)
	awaitKeptDraft(d, text)
}

func awaitKeptDraft(d *desk.Desk, text string) {
	d.T.Helper()
	d.Await("the draft to be kept", func() bool {
		for _, path := range d.Files("tabs") {
			if kept, _ := os.ReadFile(path); strings.Contains(string(kept), `"text":"`+text+`"`) {
				return true
			}
		}
		return false
	})
}

func awaitHistory(d *desk.Desk, text string) {
	d.T.Helper()
	d.Await(text+" in the history", func() bool { return strings.Contains(d.Run("ring-mcp", "history"), text) })
}

// lateAnswers returns what rides on a result that opens nothing.
func lateAnswers(client *desk.Client) []string {
	return client.Tool("ring_wait", desk.Args{"id": "none"}).Reply().Texts[1:]
}

// expectLateAnswerOnce follows a later result's mention of a ring to its answer.
func expectLateAnswerOnce(d *desk.Desk, client *desk.Client, parts ...string) {
	d.T.Helper()
	var late []string
	d.Await("a late answer", func() bool {
		late = lateAnswers(client)
		return len(late) > 0
	})
	mustContain(d.T, late[0], "another chat's", "ring_wait")
	if strings.Contains(late[0], "User answered") {
		d.T.Errorf("the answer went to what may be another chat: %q", late[0])
	}
	mustContain(d.T, late[0]+client.Tool("ring_wait", ringID(d.T, late[0])).Text(), parts...)
	if more := append(late[1:], lateAnswers(client)...); len(more) > 0 {
		d.T.Errorf("more than one late answer: %q", more)
	}
}

func TestProgressIsSentWhileWaiting(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	call := client.Ring(titled("T"))
	d.Await("progress", func() bool { return len(client.Other()) > 0 })
	mustContain(t, client.Other()[0], "notifications/progress", `"progressToken":"token"`)
	d.Answer("at last")
	call.Expect("User answered: at last")
}

func TestRingWithoutWaitingOutlivesItsServer(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	first := d.Client()
	id := ringID(t, first.Ring(titled("T", "wait", false)).Text())
	first.Stop()
	second := d.Client()
	call := second.Tool("ring_wait", id)
	d.Answer("later")
	call.Expect("User answered: later")
	second.Tool("ring_wait", id).Expect("User answered: later")

	for _, unknown := range []string{"11111111-2222-3333-4444-555555555555", "../daemon", ""} {
		reply := second.Tool("ring_wait", desk.Args{"id": unknown}).Reply()
		if !reply.IsError || !strings.Contains(reply.Texts[0], "no ring has the id") {
			t.Errorf("%q: got %s", unknown, reply.Line)
		}
	}
}

func TestCallReturnsBeforeTheClientsLimit(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client("RING_CALL_LIMIT_MS=1000")
	text := client.Ring(titled("T")).Text()
	mustContain(t, text, "still waiting", "ring_wait")
	writeDraft(d, 1, "slow")
	mustContain(t, client.Tool("ring_wait", ringID(t, text)).Text(), "still waiting")
	d.Key("Return")
	d.AwaitTabs(0)
	client.Tool("ring_wait", ringID(t, text)).Expect("User answered: slow")
}

func TestCancelledTabGoesUnlessItHasADraft(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	drafted, untouched := client.Ring(titled("Drafted")), client.Ring(titled("Untouched"))
	writeDraft(d, 2, "half")
	drafted.Cancel()
	untouched.Cancel()
	d.Await("both to be cancelled", func() bool { return len(d.Files("requests")) == 0 })
	d.Answer(" and the rest")
	expectLateAnswerOnce(d, client, "Drafted", "User answered: half and the rest")
	if drafted.IsDone() || untouched.IsDone() {
		t.Error("a cancelled call got a reply")
	}
	awaitEmptySpool(d)
}

func TestAnswerWhoseReplyCrossedACancelIsNotLost(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	call := client.Ring(titled("T"))
	writeDraft(d, 1, "just in time")
	d.Start(d.Command("xdotool", "key", "Return"))
	call.Reply()
	call.Cancel()
	expectLateAnswerOnce(d, client, "User answered: just in time")
}

func TestCancelledRingCanBeAwaitedAgain(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	first := client.Ring(titled("T"))
	writeDraft(d, 1, "kept")
	first.Cancel()
	d.Await("the cancel", func() bool { return len(d.Files("requests")) == 0 })
	id := ringID(t, d.Files("tabs")[0])
	if reply := d.Client().Tool("ring_wait", id).Reply(); !reply.IsError {
		t.Errorf("another server may wait for it: %s", reply.Line)
	}
	second := client.Tool("ring_wait", id)
	d.Await("the request", func() bool { return len(d.Files("requests")) == 1 })
	d.Key("Return")
	second.Expect("User answered: kept")
}

func TestQuittingTakesEverythingAway(t *testing.T) {
	t.Parallel()
	for name, quit := range map[string]func(*desk.Client){
		"exit":          func(c *desk.Client) { _ = c.Process.Process.Signal(syscall.SIGINT) },
		"closed window": func(c *desk.Client) { _ = c.Process.Process.Signal(syscall.SIGHUP) },
		"killed server": (*desk.Client).Kill,
		"killed client": (*desk.Client).HangUp,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := desk.New(t)
			// If the tests run under nohup, the server would inherit that.
			client := d.Connect(d.Command("env", "--default-signal=HUP", d.Bin+"/ring-mcp"), "claude-code")
			client.Ring(titled("one"))
			client.Ring(titled("two"))
			writeDraft(d, 2, "unsent")
			quit(client)
			client.ExitCode()
			awaitEmptySpool(d)
			awaitHistory(d, "Unsent draft: unsent")
		})
	}
}

func TestNohupIsRespected(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	ask := d.Start(d.Command("nohup", d.Bin+"/ring-mcp", "ask", "--message", "M"))
	d.AwaitTabs(1)
	desk.Must(t, ask.Process.Signal(syscall.SIGHUP))
	d.Answer("still here")
	if ask.ExitCode() != 0 || ask.Out.String() != "still here\n" {
		t.Errorf("got %q, %s", &ask.Out, &ask.Err)
	}
}

func TestHistoryKeepsAnswersAndDrafts(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	slipped, answered := client.Ring(titled("Slip\x1b[31m\b")), client.Ring(titled("Kept"))
	writeDraft(d, 2, "precious")
	d.Key("Escape")
	slipped.Expect(wasDismissed)
	d.Answer("yes")
	answered.Expect("User answered: yes")
	awaitEmptySpool(d)
	mustContain(t, d.Run("ring-mcp", "history"), "Slip<U+0008>", "Unsent draft: precious", "Answer: yes", "shop-api · Claude Code")
	mustContain(t, d.Run("ring-mcp", "history", "--json"), `"draft":{"text":"precious"}`, `"answer":{"text":"yes"}`, `"version":1`)
	if log, _ := os.ReadFile(d.Spool + "/daemon.log"); regexp.MustCompile("precious|Kept").Match(log) {
		t.Errorf("the log holds a ring's text: %s", log)
	}

	d.Run("ring-mcp", "history", "--clear", "--off")
	client.Ring(titled("Private", "timeoutMs", 1000)).Text()
	d.AwaitNoDaemon()
	if got := d.Run("ring-mcp", "history", "--json"); got != "[]" {
		t.Errorf("the history is off, but holds %s", got)
	}
}
