//go:build linux && desktop

package e2e

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// A transcript grows as a recorded one did, each line with the time at which it is written.
type transcript struct {
	t          *testing.T
	path, rest string
}

func (a agent) transcript(t *testing.T, file string) *transcript {
	return &transcript{t, gjson.Get(a.recording("stop.json", "/home/me", a.Home), "transcript_path").Str, a.recording(file)}
}

// growTo adds the lines up to the next that holds the text.
func (r *transcript) growTo(text string) {
	r.t.Helper()
	at := strings.Index(r.rest, text)
	if at < 0 {
		r.t.Fatalf("the transcript has no more %s", text)
	}
	end := at + strings.Index(r.rest[at:], "\n") + 1
	now := `"timestamp":"` + time.Now().UTC().Format(time.RFC3339Nano) + `"`
	desk.Must(r.t, os.MkdirAll(filepath.Dir(r.path), 0o700))
	file, err := os.OpenFile(r.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	desk.Must(r.t, err)
	defer file.Close()
	_, err = file.WriteString(regexp.MustCompile(`"timestamp":"[^"]*"`).ReplaceAllString(r.rest[:end], now))
	desk.Must(r.t, err)
	r.rest = r.rest[end:]
}

func (c claude) put(name, content string) {
	desk.Must(c.T, os.MkdirAll(filepath.Dir(c.Home+name), 0o700))
	desk.Must(c.T, os.WriteFile(c.Home+name, []byte(content), 0o600))
}

// expectNothingRang waits until no hook is left.
func (c claude) expectNothingRang() {
	c.T.Helper()
	c.Await("the hooks to leave", func() bool { return c.waiting() == 0 })
	c.expectNoRing()
}

// reply answers the only ring from a terminal.
func (c claude) reply(text string) {
	c.T.Helper()
	c.Run("ring-mcp", "answer", listed(c.Desk, 1)[0], "--text", text)
}

func TestClaudeCodesWorkGoesOnAndItsRealEndRings(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, file, end, sign, next, realEnd string }{
		{"a queued message", "queue-and-hook.jsonl", "First end.", "", "All done.", "stop_hook_summary"},
		{"a goal", "goal-and-team.jsonl", "Step 1.", "goal_status", "Step 2.", "goal_status"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			a := newAgent(desk.New(t), "")
			lines := a.transcript(t, c.file)
			a.claude.send("prompt")
			a.setStatus("busy")
			lines.growTo(c.end)
			hook := a.Start(a.hook("stop", "/home/me", a.Home))
			if c.sign != "" {
				a.Await("the hook to wait", func() bool { return a.waiting() == 1 })
				lines.growTo(c.sign)
			}
			a.expect(hook, "")
			lines.growTo(c.next)
			a.expectNothingRang()

			lines.growTo(c.realEnd)
			hook = a.Start(a.hook("stop", "/home/me", a.Home))
			a.Answer("thanks")
			expectHeard(t, hook, "thanks")
		})
	}
}

func TestAHeldTurnGoesOnWhenAnotherHookBlocks(t *testing.T) {
	t.Parallel()
	a := newAgent(desk.New(t), "")
	lines := a.transcript(t, "queue-and-hook.jsonl")
	a.claude.send("prompt")
	a.setStatus("busy")
	lines.growTo("Blocked end.")
	hook := a.Start(a.hook("stop", "/home/me", a.Home))
	a.AwaitTabs(1)
	lines.growTo("hook_blocking_error")
	a.expect(hook, "")
	lines.growTo("All done.")
	a.AwaitNoDaemon()
}

func TestATurnThatDoesNotGoOnAfterAllRingsAsANotice(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, file, end, hooks, why string }{
		{"", "queue-and-hook.jsonl", "First end.", "", "a message was queued"},
		{"copilot", "autopilot.jsonl", "Step 2.", "", "autopilot is on"},
		{"copilot", "transcript.jsonl", "All done.", "/.copilot/hooks/mine.json", "another hook"},
		{"gemini", "transcript.jsonl", "All done.", "/.gemini/settings.json", "another hook"},
	} {
		t.Run(c.name+" "+c.why, func(t *testing.T) {
			t.Parallel()
			a := newAgent(desk.New(t), c.name)
			a.transcript(t, c.file).growTo(c.end)
			if c.hooks != "" {
				a.put(c.hooks, `{"hooks":{"Stop":[{"bash":"./check.sh"}],"AfterAgent":[{"hooks":[{"command":"./check.sh"}]}]}}`)
			}
			a.send("prompt", "stop")
			request := shownRequests(a.Desk, 1)[0]
			if mustContain(t, request.Message, c.why); request.Check(ring.Draft{Text: "more"}) == nil {
				t.Error("the tab takes a reply")
			}
		})
	}
}

// serveCodex stands in for Codex's shared server. It passes on each request, and refuses a message if it is given a reason.
func serveCodex(a *agent, refusal string) <-chan string {
	a.args = []string{"app-server", "--managed-daemon"}
	a.put("/.codex/queue_1.sqlite", "")
	folder, err := os.MkdirTemp("/tmp", "codex") // short enough for a socket
	desk.Must(a.T, err)
	listener, err := net.Listen("unix", folder+"/app-server-control.sock")
	desk.Must(a.T, err)
	desk.Must(a.T, os.Symlink(folder, a.Home+"/.codex/app-server-control"))
	requests := make(chan string, 2)
	server := http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		for err == nil {
			var request []byte
			if _, request, err = conn.Read(context.Background()); err != nil {
				return
			}
			answer := map[string]any{"id": gjson.GetBytes(request, "id").Int(), "result": struct{}{}}
			if refusal != "" && strings.Contains(string(request), "queue") {
				answer = map[string]any{"id": answer["id"], "error": map[string]string{"message": refusal}}
			}
			text, _ := json.Marshal(answer)
			_ = conn.Write(context.Background(), websocket.MessageText, []byte(`{"method":"remoteControl/status/changed","params":{}}`))
			err = conn.Write(context.Background(), websocket.MessageText, text)
			requests <- string(request)
		}
	})}
	go func() { _ = server.Serve(listener) }()
	a.T.Cleanup(func() {
		_ = server.Close()
		_ = os.RemoveAll(folder)
	})
	return requests
}

func TestCodexIsNotHeldAndItsGoalRingsOnceItIsMet(t *testing.T) {
	t.Parallel()
	a := newAgent(desk.New(t), "codex")
	requests := serveCodex(&a, "")
	lines := a.transcript(t, "goal.jsonl")
	lines.growTo("token_count")
	a.send("stop") // of a turn that no prompt began
	lines.growTo("task_started")
	a.expectNothingRang()

	lines.growTo("Goal met.")
	a.send("stop")
	lines.growTo("task_complete")
	a.Answer("now ship it")
	a.Await("the reply", func() bool { return len(requests) == 2 })
	mustContain(t, <-requests, `"initialize"`)
	mustContain(t, <-requests, `"thread/queue/add"`, `"threadId":"01a2d6bd-4530-70d3-af50-660fd0977b0f"`, `now ship it"`)
	a.AwaitNoDaemon()
}

func TestAReplyThatCannotBeSentComesBack(t *testing.T) {
	t.Parallel()
	t.Run("codex", func(t *testing.T) {
		t.Parallel()
		a := newAgent(desk.New(t), "codex")
		serveCodex(&a, "thread not found")
		a.send("prompt", "stop")
		a.reply("use ``` here")
		a.Await("the hooks to leave", func() bool { return a.waiting() == 0 })
		a.send("prompt")
		a.Await("the reply to come back", func() bool { return strings.Contains(a.Run("ring-mcp", "list"), "did not reach Codex") })
		mustContain(t, shownRequests(a.Desk, 1)[0].Message, "````\nuse ``` here\n````", "thread not found")
	})
	t.Run("opencode", func(t *testing.T) {
		t.Parallel()
		d := desk.New(t)
		d.Setenv("RING_LONG_TURN_MS=0")
		const host = `
			const { Ring } = await import(process.argv[1]);
			const last = { info: { role: "assistant" }, parts: [{ type: "text", text: "All done." }] };
			const session = { get: async () => ({}), messages: async () => ({ data: [last] }), promptAsync: async () => ({ error: "no such session" }) };
			const plugin = await Ring({ client: { session }, directory: process.cwd() });
			await plugin["chat.message"]({ sessionID: "a" }, { message: {}, parts: [{ type: "text", text: "Go." }] });
			await plugin.event({ event: { type: "session.idle", properties: { sessionID: "a" } } });`
		cmd := d.Command("node", "--input-type=module", "-e", host, desk.Repo(t)+"/internal/agent/opencode.mjs")
		cmd.Env = append(cmd.Env, "PATH="+d.Bin+":"+os.Getenv("PATH"))
		plugin := d.Start(cmd)
		d.Answer("go on")
		plugin.ExitCode()
		mustContain(t, shownRequests(d, 1)[0].Message, "```\ngo on\n```", "no such session")
	})
}

func TestASessionKeepsItsOpenRingWhenItMovesToTheBackground(t *testing.T) {
	t.Parallel()
	a := newAgent(desk.New(t), "")
	a.claude.send("prompt")
	a.leaveOpen(a.Client())
	a.Answer("yes delete it")
	a.AwaitTabs(0)
	a.put("/job/state.json", a.recording("job.json"))
	a.put("/.claude/sessions/42.json", `{"kind":"bg"}`)
	a.Setenv("CLAUDE_CODE_SESSION_ATTENDED=0", "CLAUDE_JOB_DIR="+a.Home+"/job")
	expectHeard(t, a.Start(a.hook("prompt", "11111111-", "99999999-")), "User answered: yes delete it")
	a.expect(a.Start(a.hook("prompt", "11111111-", "99999999-")), "")
}

func TestCodexTakesItsSettingsFromItsTerminalAndNotFromItsServer(t *testing.T) {
	t.Parallel()
	for _, disabled := range []struct{ server, terminal string }{{"1", ""}, {"", "1"}} {
		t.Run("server "+disabled.server, func(t *testing.T) {
			a := newAgent(desk.Headless(t), "codex")
			serveCodex(&a, "")
			desk.Must(t, os.Symlink("/bin/cat", a.Home+"/codex"))
			a.Setenv("RING_DISABLED=" + disabled.terminal)
			terminal := a.StartInTerminal(a.Command(a.Home+"/codex"), "")
			terminal.Type("\r")
			a.Setenv("RING_DISABLED=" + disabled.server)
			a.send("prompt")
			if r, _ := a.record(); r.Typed.IsZero() != (disabled.terminal == "1") {
				t.Errorf("the record is %+v", r)
			}
		})
	}
}

func TestAFlagsValueLeavesHooksOn(t *testing.T) {
	t.Parallel()
	for name, args := range map[string]string{"codex": "--profile review", "opencode": "--agent run", "gemini": "--acp"} {
		a := newAgent(desk.Headless(t), name)
		a.args = strings.Fields(args)
		a.send("prompt")
		if r, _ := a.record(); r.Typed.IsZero() {
			t.Errorf("%s %s is taken for a script's run", name, args)
		}
	}
}

func TestGeminiIsNotHeldAfterTypingThatMayHaveQueuedAMessage(t *testing.T) {
	inEachTerminal(t, func(_ *testing.T, open func(string, ...string) workplace) {
		w := open("gemini")
		w.Send("prompt")
		w.Await("a copy to watch", w.isWatched)
		w.typeUntilUnwatched()
		w.leave()
		w.Send("stop")
		w.expectReport(false)
	})
}
