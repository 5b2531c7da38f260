//go:build linux && desktop

package e2e

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// inThread calls a tool as Codex 0.177 does, which names the conversation.
func inThread(client *desk.Client, thread, tool string, args desk.Args) *desk.Call {
	return client.Request("tools/call", desk.Args{"name": tool, "arguments": args, "_meta": desk.Args{"threadId": thread, "progressToken": 1}})
}

// ringAs rings with the _meta that was recorded from the real client of that name.
func ringAs(d *desk.Desk, client *desk.Client, name string, args desk.Args) *desk.Call {
	meta := json.RawMessage(recordedMeta(d, name))
	return client.Request("tools/call", desk.Args{"name": "ring", "arguments": args, "_meta": meta})
}

func recordedMeta(d *desk.Desk, name string) []byte {
	meta, err := os.ReadFile("testdata/calls/" + name + ".json")
	desk.Must(d.T, err)
	return meta
}

func TestOnlyANamedConversationGetsAnAnswerUnasked(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	for name, blocks := range map[string]int{"claude-code": 1, "codex-mcp-client": 2, "gemini-cli-mcp-client": 1, "copilot-cli": 1, "opencode": 1} {
		client := d.Connect(d.Command("ring-mcp"), name)
		id := ringID(t, ringAs(d, client, name, titled("T", "wait", false)).Text())
		d.Run("ring-mcp", "answer", id["id"].(string), "--text", "yes")
		if reply := ringAs(d, client, name, titled("T", "timeoutMs", 1000)).Reply(); len(reply.Texts) != blocks {
			t.Errorf("%s got %q", name, reply.Texts)
		}
	}
}

// awaitWaiter waits until the daemon says that of the one open ring.
func awaitWaiter(d *desk.Desk, waits bool) {
	d.T.Helper()
	want := map[bool]string{true: `"awaited":true`, false: `"awaited":false`}[waits]
	d.Await(want, func() bool { return strings.Contains(d.Run("ring-mcp", "list", "--json"), want) })
}

func TestAnswerWithoutWaitingGoesOnlyToItsID(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	id := ringID(t, client.Ring(titled("Delete it?", "wait", false, "options", []string{"OK"})).Text())
	d.Answer("yes delete it")
	d.AwaitTabs(0)
	client.Ring(titled("A new chat", "timeoutMs", 1000)).Expect("Notification auto-dismissed after 1000ms with no response.")
	client.Tool("ring_wait", id).Expect("User answered: yes delete it")
	awaitEmptySpool(d)
}

func TestLateAnswerStaysInItsThread(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Connect(d.Command("ring-mcp"), "codex-mcp-client")
	late := func(thread string) []string {
		return inThread(client, thread, "ring_wait", desk.Args{"id": "none"}).Reply().Texts[1:]
	}
	cancelled := inThread(client, "old", "ring", titled("Cancelled"))
	writeDraft(d, 1, "first")
	cancelled.Cancel()
	awaitWaiter(d, false)
	d.Key("Return")
	d.AwaitTabs(0)
	inThread(client, "new", "ring", titled("Left open", "wait", false)).Text()
	d.Answer("second")
	d.AwaitTabs(0)
	inThread(client, "third", "ring", titled("T", "timeoutMs", 1000)).Text()
	for thread, want := range map[string]string{"old": "User answered: first", "new": "User answered: second"} {
		if got := late(thread); len(got) != 1 || !strings.HasSuffix(got[0], want) || !strings.HasPrefix(got[0], "\n\n") {
			t.Errorf("%s got %q", thread, got)
		}
		if again := late(thread); len(again) > 0 {
			t.Errorf("%s got %q again", thread, again)
		}
	}
	awaitEmptySpool(d)
}

func TestOpenCodeHearsEachAnswerOnce(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Connect(d.Command("ring-mcp"), "opencode")
	for _, answer := range []string{"one", "two", "three"} {
		call := client.Ring(titled(answer))
		writeDraft(d, 1, answer)
		d.Start(d.Command("xdotool", "key", "Return"))
		call.Expect("User answered: " + answer)
		call.Cancel()
		d.AwaitNoDaemon()
	}
}

func TestDaemonKnowsWhetherAnyoneWaits(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	id := ringID(t, client.Ring(titled("T", "wait", false)).Text())
	awaitWaiter(d, false)
	call := client.Tool("ring_wait", id)
	awaitWaiter(d, true)
	call.Cancel()
	awaitWaiter(d, false)

	first := d.Start(d.Command("ring-mcp", "ask", "--collect", id["id"].(string)))
	awaitWaiter(d, true)
	second := d.Start(d.Command("ring-mcp", "ask", "--collect", id["id"].(string)))
	first.Kill()
	killFirst(d.Daemons())
	awaitWaiter(d, true)
	second.Kill()
	awaitWaiter(d, false)
	mustContain(t, d.Run("ring-mcp", "list"), "no agent is waiting")
	d.Answer("kept")
	client.Tool("ring_wait", id).Expect("User answered: kept")
	d.AwaitNoDaemon()
	// The lock of a waiter that died unwatched stays until a later daemon sweeps it.
	d.Await("nothing but locks", func() bool { return len(d.Files("*")) == len(d.Files("owners")) })
}

func TestTheBellRingsAlthoughNobodyWaits(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	speakers := recordSpeakers(d)
	d.Client().Ring(titled("T", "wait", false)).Text()
	awaitWaiter(d, false)
	speakers.next(speakers.seconds(), "the bell", loud)
}

func TestNobodyWaitsAfterACallsLimit(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client("RING_CALL_LIMIT_MS=3000")
	id := ringID(t, client.Ring(titled("T")).Text())
	awaitWaiter(d, false)
	client.Tool("ring_wait", id)
	awaitWaiter(d, true)
	awaitWaiter(d, false)
	d.Answer("at last")
	expectLateAnswerOnce(d, client, "User answered: at last")
}

func TestDesktopKnowsWhetherAFarAgentWaits(t *testing.T) {
	t.Parallel()
	d, far, _ := attached(t)
	client := far.Client()
	id := ringID(t, client.Ring(titled("T", "wait", false)).Text())
	awaitWaiter(d, false)
	call := client.Tool("ring_wait", id)
	awaitWaiter(d, true)
	d.Answer("from afar")
	call.Expect("User answered: from afar")
}
