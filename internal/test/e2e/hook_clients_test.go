//go:build linux && desktop

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// An agent replays the hook events that a real client sent, from a process
// that has a terminal and the given arguments, as the client would.
type agent struct {
	claude
	name string
	args []string
}

func newAgent(d *desk.Desk, name string) agent { return agent{claude: newClaude(d), name: name} }

// start runs a recorded event, with any pairs of old and new text replaced.
func (a agent) start(event string, replace ...string) *desk.Process {
	a.T.Helper()
	payload, err := os.CreateTemp(a.Root, "event")
	desk.Must(a.T, err)
	_, err = payload.WriteString(a.recording(event+".json", append(replace, "/home/me", a.Home)...))
	desk.Must(a.T, err)
	desk.Must(a.T, payload.Close())
	terminal, err := os.Open("/dev/ptmx")
	desk.Must(a.T, err)
	defer terminal.Close()
	cmd := a.Command(desk.Build(a.T, "./internal/test/e2e/testdata/client")+"/client", a.args...)
	cmd.Env = append(cmd.Env, fmt.Sprintf("HOOK='%s/ring-mcp' hook %s <'%s'", a.Bin, a.name, payload.Name()))
	cmd.Stdin = terminal
	return a.Start(cmd)
}

func (a agent) recording(file string, replace ...string) string {
	a.T.Helper()
	data, err := os.ReadFile(filepath.Join(desk.Repo(a.T), "internal/agent/testdata", a.name, file))
	desk.Must(a.T, err)
	return strings.NewReplacer(replace...).Replace(string(data))
}

// send runs events that must end at once and say nothing.
func (a agent) send(events ...string) {
	a.T.Helper()
	for _, event := range events {
		a.expect(a.start(event), "")
	}
}

// writeTranscript writes the recorded transcript up to the first line that holds last.
func (a agent) writeTranscript(last string) {
	a.T.Helper()
	_, path, _ := strings.Cut(a.recording("stop.json", "/home/me", a.Home), `"transcript_path": "`)
	path, _, _ = strings.Cut(path, `"`)
	before, after, found := strings.Cut(a.recording("transcript.jsonl"), last)
	if !found {
		a.T.Fatalf("the transcript has no %s", last)
	}
	rest, _, _ := strings.Cut(after, "\n")
	desk.Must(a.T, os.MkdirAll(filepath.Dir(path), 0o700))
	desk.Must(a.T, os.WriteFile(path, []byte(before+last+rest+"\n"), 0o600))
}

func TestEveryAgentsTurnRingsAndAReplyContinuesIt(t *testing.T) {
	t.Parallel()
	for name, title := range map[string]string{"codex": "Codex", "gemini": "Gemini CLI", "copilot": "Copilot CLI", "opencode": "OpenCode"} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(desk.New(t), name)
			if name == "copilot" {
				a.writeTranscript("agentStop")
			}
			a.send("prompt", "ring-timeout") // which nobody saw
			hook := a.start("stop")
			if request := shownRequests(a.Desk, 1)[0]; request.Title != "All done" || request.Origin.Client != title {
				t.Fatalf("the tab is %+v", request)
			}
			a.Answer("now test it")
			hook.ExitCode()
			if got := hook.Out.String(); got != `{"decision":"block","reason":"The user read your last message in Ring and replied:\n\nnow test it"}`+"\n" {
				t.Fatalf("the hook said %s%s", got, &hook.Err)
			}
			a.AwaitNoDaemon()

			hook = a.start("stop")
			a.AwaitTabs(1)
			a.send("prompt")
			a.expect(hook, "")
		})
	}
}

// The recorded result says that the ring timed out, but only the spool counts.
func TestARingThatWasSeenStandsForTheEndOfItsTurn(t *testing.T) {
	t.Parallel()
	for name, mcpName := range map[string]string{"codex": "codex-mcp-client", "gemini": "gemini-cli-mcp-client", "copilot": "copilot-cli", "opencode": "opencode"} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(desk.Headless(t), name)
			watch(a.Desk)
			a.send("prompt")
			call := a.Connect(a.Command("ring-mcp"), mcpName).Ring(titled("Hi"))
			a.Run("ring-mcp", "answer", listed(a.Desk, 1)[0], "--text", "ok")
			call.Expect("User answered: ok")
			a.send("ring-timeout", "stop")
			listed(a.Desk, 0)
		})
	}
}

func TestEveryAgentsHookStaysSilent(t *testing.T) {
	t.Parallel()
	for name, oneShot := range map[string]string{"codex": "exec", "gemini": "-p", "copilot": "--prompt=go", "opencode": "run"} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(desk.Headless(t), name)
			a.args = []string{oneShot}
			a.send("prompt", "permission", "stop")
			a.expectNoRing()
		})
	}
}

func TestAPromptThatRingCannotAnswerRingsAsANotice(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"codex", "gemini"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := newAgent(desk.New(t), name)
			a.send("permission") // the terminal shows its prompt only after this
			request := shownRequests(a.Desk, 1)[0]
			mustContain(t, request.Title+request.Message, "asks in its terminal", "touch slow.txt")
			a.send("shell-done")
			a.AwaitNoDaemon()
			if found, _ := a.Command("grep", "-rl", "slow.txt", a.Home, a.Spool).Output(); len(found) > 0 {
				t.Fatalf("the command was kept in %s", found)
			}
		})
	}
}

func TestCodexsOwnQuestionRingsAsANotice(t *testing.T) {
	t.Parallel()
	a := newAgent(desk.New(t), "codex")
	a.send("question")
	request := shownRequests(a.Desk, 1)[0]
	mustContain(t, request.Title+request.Message, "Codex asks in its terminal", "Which?")
	a.send("shell-done")
	a.AwaitNoDaemon()
}

func TestCopilotsErrorRingsOnceItHasGivenUp(t *testing.T) {
	t.Parallel()
	t.Run("given up", func(t *testing.T) {
		t.Parallel()
		a := newAgent(desk.New(t), "copilot")
		a.writeTranscript("session.error")
		a.send("error", "error")
		mustContain(t, shownRequests(a.Desk, 1)[0].Title, "has stopped with an error")
		a.send("prompt")
		a.AwaitNoDaemon()
	})
	t.Run("recovered", func(t *testing.T) {
		t.Parallel()
		a := newAgent(desk.Headless(t), "copilot")
		a.writeTranscript("All done.")
		a.send("error")
		a.Await("the hook to end", func() bool { return len(a.Processes("ring-mcp")) == 0 })
		a.expectNoRing()
	})
}

func TestATabGoesWhenOnlyTheTranscriptTells(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ agent, event, before, after string }{
		{"copilot", "permission", "permission.requested", "permission.completed"},
		{"copilot", "stop", "agentStop", `"abort"`},
		{"gemini", "stop", "All done.", "Request cancelled."},
	} {
		t.Run(c.agent+" "+c.event, func(t *testing.T) {
			a := newAgent(desk.New(t), c.agent)
			a.writeTranscript(c.before)
			a.send("prompt")
			hook := a.start(c.event)
			a.AwaitTabs(1)
			a.writeTranscript(c.after)
			a.expect(hook, "")
			a.AwaitNoDaemon()
		})
	}
}

func TestOpenCodesPromptIsDecidedWithItsNote(t *testing.T) {
	t.Parallel()
	a := newAgent(desk.New(t), "opencode")
	hook := a.start("permission")
	mustContain(t, shownRequests(a.Desk, 1)[0].Message, "touch slow.txt; sleep 3")
	a.allowWithNote("be quick")
	a.expect(hook, `{"decision":{"behavior":"allow"},"additionalContext":"The user allowed this call in Ring, with this note:\n\nbe quick",`+
		`"hookEventName":"permission.asked"}`)
}

// Some models give every call the same id, in a session and across its subagents.
func TestOpenCodesPluginPairsEachPromptWithItsOwnCall(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	const host = `
		const { Ring } = await import(process.argv[1]);
		const plugin = await Ring({ client: {}, directory: process.cwd() });
		const calls = [["a", "bash", { command: "ls", workdir: "/one" }], ["b", "bash", { command: "ls", workdir: "/two" }],
			["a", "bash", { command: "rm x" }], ["a", "db_drop", { table: "x" }], ["a", "db_drop", { table: "y" }]];
		for (const [sessionID, tool, args] of calls) await plugin["tool.execute.before"]({ sessionID, tool, callID: "0" }, { args });
		for (const [id, [sessionID, permission, { command }]] of calls.entries()) {
			const properties = { id: "p" + id, sessionID, permission, metadata: { command }, tool: { callID: "0" } };
			await plugin.event({ event: { type: "permission.asked", properties } });
		}`
	cmd := d.Command("node", "--input-type=module", "-e", host, desk.Repo(t)+"/internal/agent/opencode.mjs")
	cmd.Env = append(cmd.Env, "PATH="+d.Bin+":"+os.Getenv("PATH"))
	d.Start(cmd)
	var shown []string
	for _, request := range shownRequests(d, 5) {
		shown = append(shown, request.Options[0]+": "+request.Message+" "+strings.Replace(request.Context, "In ~/shop-api", "In "+d.Project, 1))
	}
	const unsure = "Answer in the terminal: metadata: {} "
	slices.Sort(shown)
	if want := []string{"Allow: ls In /one", "Allow: ls In /two", "Allow: rm x In " + d.Project, unsure, unsure}; !slices.Equal(shown, want) {
		t.Errorf("the tabs show %q", shown)
	}
}

func TestASuggestionIsAppliedButNotKept(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	hook := c.neglect("bash-rules")
	c.grant()
	hook.ExitCode()
	mustContain(t, hook.Out.String(), `"behavior":"allow","updatedPermissions":[{"type":"addRules"`, `"git push *"`, `"localSettings"`)
	awaitHistory(c.Desk, "Selected: Allow, with a lasting grant. Saved in this project's .claude/settings.local.json.")
	c.AwaitNoDaemon()
	if found, _ := c.Command("grep", "-rl", "git push", c.Root).Output(); len(found) > 0 {
		t.Fatalf("the rule was kept in %s", found)
	}
}

func TestAfterAnAnswerInRingTheNextPromptRingsAtOnce(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	hook := c.neglect("bash")
	c.deny()
	hook.ExitCode()
	c.AwaitNoDaemon()

	hook = c.prompt("read") // with no notification
	c.dismiss()
	c.expect(hook, "")
	c.AwaitNoDaemon()
	c.send("notification") // for the prompt that was just left to the terminal
	if r, _ := c.record(); !r.Answered.IsZero() {
		t.Fatal("the next prompt would ring at once again")
	}
}

func TestWhateverElseHoldsClaudeCodeRingsAsANotice(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	// A sandbox's network prompt sends a notification and nothing else.
	for held, released := range map[string]string{"form": "form-answered", "notification": "bash-done"} {
		hook := c.Start(c.hook(held))
		mustContain(t, shownRequests(c.Desk, 1)[0].Title, "Claude Code asks in its terminal")
		c.send(released)
		c.expect(hook, "")
		c.AwaitNoDaemon()
	}
}

func TestANinthReplyInARowIsNotTaken(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	continued := []string{`"stop_hook_active": false`, `"stop_hook_active": true`}
	c.Setenv("RING_LONG_TURN_MS=600000")
	c.send("prompt", "stop")
	for range 6 {
		c.expect(c.Start(c.hook("stop", continued...)), "")
	}
	c.Setenv("RING_LONG_TURN_MS=0")
	hook := c.Start(c.hook("stop", continued...))
	c.Answer("the eighth")
	hook.ExitCode()
	mustContain(t, hook.Out.String(), "the eighth")
	c.AwaitNoDaemon()

	c.expect(c.Start(c.hook("stop", continued...)), "")
	request := shownRequests(c.Desk, 1)[0]
	if mustContain(t, request.Message, "Reply in the terminal"); request.Check(ring.Draft{Text: "the ninth"}) == nil {
		t.Fatal("the tab takes a reply")
	}

	c.send("bash-done") // a tool call starts the count anew
	hook = c.Start(c.hook("stop", continued...))
	c.Await("the notice to go", func() bool { r, _ := c.record(); return r.Notice == "" })
	c.Await("the hook to wait", func() bool { return c.waiting() == 1 })
	c.send("prompt")
	c.expect(hook, "")
}

func TestAHooksRingOutlivesItsSpool(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	neglectAndClean := func() *desk.Process {
		hook := c.neglect("bash")
		c.AwaitTabs(1)
		c.Await("the spool to go", func() bool { return os.RemoveAll(c.Spool) == nil })
		c.Await("the hook to listen again", func() bool { return c.waiting() == 1 })
		return hook
	}
	hook := neglectAndClean()
	c.send("bash-done")
	c.expect(hook, "")
	c.AwaitNoDaemon()

	hook = neglectAndClean()
	c.allow()
	c.expect(hook, `{"decision":{"behavior":"allow"},"hookEventName":"PermissionRequest"}`)
}
