//go:build linux && desktop

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// geminiTranscript is the one that the recorded events name, below the home folder.
const geminiTranscript = "/.gemini/tmp/shop-api/chats/session-2027-01-02T14-10-3005e6f6.jsonl"

// leaveOpen rings without waiting, and tells the hooks as the client would.
func (c claude) leaveOpen(client *desk.Client) desk.Args {
	c.T.Helper()
	result := client.Ring(titled("Done", "wait", false)).Text()
	c.expect(c.Start(c.hook("ring-done", "User answered: ok", result, `"title"`, `"wait": false, "title"`)), "")
	return ringID(c.T, result)
}

// leftOpen is the same for another client, whose ring has the title "Hi".
func (a agent) leftOpen() (result string) {
	a.T.Helper()
	result = a.Client().Ring(titled("Hi", "wait", false)).Text()
	a.expect(a.start("ring-timeout", "Notification auto-dismissed after 1000ms with no response.", result, `"timeoutMs": 1000`, `"wait": false`), "")
	return result
}

func expectHeard(t *testing.T, hook *desk.Process, parts ...string) {
	t.Helper()
	hook.ExitCode()
	mustContain(t, hook.Out.String(), parts...)
}

func TestEveryAgentsTurnWaitsForItsOpenRing(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"codex", "gemini", "copilot", "opencode"} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(desk.New(t), name)
			a.send("prompt")
			a.leftOpen()
			hook := a.start("stop")
			awaitWaiter(a.Desk, true)
			a.Answer("go ahead")
			expectHeard(t, hook, `"decision":"block"`, `\"Hi\"`, "User answered: go ahead")
			a.send("prompt")
		})
	}
}

func TestAnswerComesWithItsOwnSessionsNextPrompt(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	c.send("prompt")
	c.leaveOpen(c.Client())
	c.send("stop-shell") // which may not wait
	awaitWaiter(c.Desk, false)
	c.Answer("yes delete it")
	c.AwaitTabs(0)
	c.send("session-end")
	c.expect(c.Start(c.hook("prompt", "11111111-", "99999999-")), "")
	expectHeard(t, c.Start(c.hook("prompt")), `"hookEventName":"UserPromptSubmit"`, "User answered: yes delete it")
	c.send("prompt")
}

// lateAnswerLines returns a recorded transcript's lines, with a ring's id in its answer.
func lateAnswerLines(a agent, id desk.Args) []string {
	return strings.SplitAfter(a.recording("late-answer.jsonl", "RING-ID", id["id"].(string)), "\n")
}

func writeLines(t *testing.T, path string, lines ...string) {
	t.Helper()
	desk.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	desk.Must(t, os.WriteFile(path, []byte(strings.Join(lines, "")), 0o600))
}

func TestAnswerOutlastsAPromptThatClaudeCodeTakesBack(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	id := c.leaveOpen(c.Client())
	c.Answer("yes delete it")
	c.AwaitTabs(0)
	lines := lateAnswerLines(agent{claude: c}, id)
	earlier, answer, response, unqueued := lines[0], lines[1], lines[2], lines[3]
	transcript := c.Home + "/.claude/projects/-home-me-shop-api/11111111-2222-4333-8444-555555555555.jsonl"
	prompt := func(turn string) *desk.Process {
		return c.Start(c.hook("prompt", "/home/me", c.Home, "28bfcd07", turn))
	}
	expectHeard(t, prompt("queued"), "yes delete it")

	now := time.Now().UTC().Format(time.RFC3339Nano)
	writeLines(t, transcript, earlier, strings.Replace(unqueued, gjson.Get(unqueued, "timestamp").Str, now, 1), response)
	expectHeard(t, prompt("interrupted"), "yes delete it")

	writeLines(t, transcript, earlier, answer)
	c.send("session-end")
	expectHeard(t, prompt("kept"), "yes delete it")
	c.expect(prompt("kept"), "") // queued while the model has yet to respond

	writeLines(t, transcript, earlier, answer, response)
	c.expect(prompt("next"), "")
}

func TestAnswerOutlastsAPromptThatGeminiTakesBack(t *testing.T) {
	t.Parallel()
	a := newAgent(desk.New(t), "gemini")
	result := a.leftOpen()
	a.Answer("go ahead")
	a.AwaitTabs(0)
	lines := lateAnswerLines(a, ringID(t, result))
	// The words that continue a turn are a prompt too.
	expectHeard(t, a.start("stop"), "go ahead")
	writeLines(t, a.Home+geminiTranscript, lines[:3]...) // up to the interrupt
	expectHeard(t, a.start("prompt"), "go ahead")
	expectHeard(t, a.start("prompt"), "go ahead")
	writeLines(t, a.Home+geminiTranscript, lines...)
	a.send("prompt")
}

func TestCancelledCallsAnswerComesWithItsOwnSessionsNextPrompt(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	client := c.Client()
	call := ringAs(c.Desk, client, "claude-code", titled("T"))
	writeDraft(c.Desk, 1, "too late")
	call.Cancel()
	awaitWaiter(c.Desk, false)
	c.Key("Return")
	c.Await("the server's note", func() bool { return len(c.Files("unclaimed")) == 1 })
	c.send("prompt") // of a session that did not make the call

	transcript := c.Home + "/.claude/projects/-home-me-shop-api/11111111-2222-4333-8444-555555555555.jsonl"
	desk.Must(t, os.MkdirAll(filepath.Dir(transcript), 0o700))
	desk.Must(t, os.WriteFile(transcript, recordedMeta(c.Desk, "claude-code"), 0o600))
	expectHeard(t, c.Start(c.hook("prompt", "/home/me", c.Home)), "User answered: too late")
	c.expect(c.Start(c.hook("prompt", "/home/me", c.Home)), "")
	if late := lateAnswers(client); len(late) > 0 {
		t.Errorf("the server tells of it too: %q", late)
	}
}

func TestHookRepeatsNoAnswerAndWakesForNoDismissal(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	client := c.Client()
	c.send("prompt")
	call := client.Tool("ring_wait", c.leaveOpen(client))
	c.Answer("heard")
	call.Expect("User answered: heard")
	c.AwaitNoDaemon()
	c.leaveOpen(client)
	hook := c.Start(c.hook("stop"))
	awaitWaiter(c.Desk, true)
	c.AwaitReady(1)
	c.Key("Escape")
	c.expect(hook, "")
	c.send("prompt")
}

func TestAnswerWaitsForAReplyThatIsBeingWritten(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	id := c.leaveOpen(c.Client())
	c.send("prompt") // after which the agent's ring no longer stands for the turn's end
	hook := c.Start(c.hook("stop"))
	c.AwaitReady(2)
	c.Key("Tab")
	c.PassGuard()
	writeDraft(c.Desk, 2, "and then")
	c.Run("ring-mcp", "answer", id["id"].(string), "--text", "first")
	c.Answer(" test it")
	expectHeard(t, hook, "User answered: first", "and then test it")
	if strings.Count(hook.Out.String(), "first") != 1 {
		t.Errorf("the hook said %s", &hook.Out)
	}
}

// Gemini CLI sends no cancel, and drops the reply to a call that was interrupted.
func TestGeminisInterruptedCallCountsAsCancelled(t *testing.T) {
	t.Parallel()
	a := newAgent(desk.New(t), "gemini")
	recorded, err := os.ReadFile("testdata/calls/gemini-interrupted.jsonl")
	desk.Must(t, err)
	lines := strings.SplitAfter(string(recorded), "\n")
	writeLines(t, a.Home+geminiTranscript, lines[:2]...)

	client := a.Connect(a.Command("ring-mcp"), "gemini-cli-mcp-client")
	client.Ring(desk.Args{"title": "T", "message": "m"})
	writeDraft(a.Desk, 1, "too late")
	other := client.Ring(titled("Not interrupted"))
	a.AwaitTabs(2)
	writeLines(t, a.Home+geminiTranscript, lines...)
	a.Await("the cancel", func() bool { return strings.Contains(a.Run("ring-mcp", "list"), "stopped waiting") })
	a.AwaitReady(2)
	a.Key("Return")
	a.Await("the server's note", func() bool { return len(a.Files("unclaimed")) == 1 })
	expectHeard(t, a.start("prompt"), "User answered: too late")
	a.send("prompt")
	a.Answer("in time")
	other.Expect("User answered: in time")
}
