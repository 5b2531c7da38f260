//go:build linux && desktop

package e2e

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/session"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// A claude replays the hook events that the real Claude Code sent.
type claude struct{ *desk.Desk }

func newClaude(d *desk.Desk) claude {
	d.Setenv("CLAUDE_CODE_SESSION_ATTENDED=1", "CLAUDE_PID=42", "RING_LONG_TURN_MS=0")
	return claude{d}
}

// hook prepares a recorded event, with any pairs of old and new text replaced.
func (c claude) hook(name string, replace ...string) *exec.Cmd {
	c.T.Helper()
	data, err := os.ReadFile(filepath.Join(desk.Repo(c.T), "internal/agent/testdata", name+".json"))
	desk.Must(c.T, err)
	cmd := c.Command("ring-mcp", "hook")
	cmd.Stdin = strings.NewReader(strings.NewReplacer(replace...).Replace(string(data)))
	return cmd
}

// send runs events that must end at once and say nothing.
func (c claude) send(names ...string) {
	c.T.Helper()
	for _, name := range names {
		c.expect(c.Start(c.hook(name)), "")
	}
}

func (c claude) expect(hook *desk.Process, want string) {
	c.T.Helper()
	if want != "" {
		want = `{"hookSpecificOutput":` + want + "}\n"
	}
	if code := hook.ExitCode(); code != 0 || hook.Out.String() != want {
		c.T.Fatalf("the hook exited with %d (%s):\n got %q\nwant %q", code, &hook.Err, &hook.Out, want)
	}
}

// record is that of the desk's only session, with its path.
func (c claude) record() (r session.Record, path string) {
	if paths, _ := filepath.Glob(c.Spool + "/hooks/*/session.json"); len(paths) > 0 {
		path = paths[0]
	}
	data, _ := os.ReadFile(path)
	_ = json.Unmarshal(data, &r) // it may just have gone
	return r, path
}

func (c claude) waiting() int {
	r, _ := c.record()
	return len(slices.DeleteFunc(r.Waiters, func(w session.Waiter) bool { return !w.Withdrawn.IsZero() }))
}

// backdate makes the turn as long as that.
func (c claude) backdate(length time.Duration) {
	r, path := c.record()
	r.Typed = time.Now().Add(-length)
	data, _ := json.Marshal(r)
	desk.Must(c.T, os.WriteFile(path, data, 0o600))
}

func (c claude) expectNoRecord() {
	c.T.Helper()
	if left, _ := filepath.Glob(c.Spool + "/hooks/*"); len(left) > 0 {
		c.T.Fatalf("the session left %q", left)
	}
}

// prompt starts a PermissionRequest and waits until it listens.
func (c claude) prompt(name string, replace ...string) *desk.Process {
	c.T.Helper()
	before := c.waiting()
	hook := c.Start(c.hook(name, replace...))
	c.Await("the hook to wait", func() bool { return c.waiting() > before })
	return hook
}

// neglect leaves a prompt unanswered, so that it rings.
func (c claude) neglect(name string, replace ...string) *desk.Process {
	c.T.Helper()
	hook := c.prompt(name, replace...)
	c.send("notification")
	return hook
}

func (c claude) setStatus(status string) {
	dir := c.Home + "/.claude/sessions"
	desk.Must(c.T, os.MkdirAll(dir, 0o700))
	desk.Must(c.T, os.WriteFile(dir+"/42.json", []byte(`{"sessionId":"11111111-2222-4333-8444-555555555555","status":"`+status+`"}`), 0o600))
}

// expectNoRing checks that no daemon has ever been started.
func (c claude) expectNoRing() {
	c.T.Helper()
	if _, err := os.Stat(c.Spool + "/daemon.log"); err == nil {
		c.T.Fatal("a daemon was started")
	}
}

// shownRequests waits for n tabs and returns their requests, oldest first.
func shownRequests(d *desk.Desk, n int) (requests []ring.Request) {
	d.T.Helper()
	d.AwaitTabs(n)
	for _, path := range d.Files("tabs") {
		var tab struct{ Request ring.Request }
		data, err := os.ReadFile(path)
		desk.Must(d.T, err)
		desk.Must(d.T, json.Unmarshal(data, &tab))
		if whole, err := os.ReadFile(strings.Replace(path, "/tabs/", "/texts/", 1)); err == nil {
			desk.Must(d.T, json.Unmarshal(whole, &tab.Request))
		}
		requests = append(requests, tab.Request)
	}
	slices.SortFunc(requests, func(a, b ring.Request) int { return a.Created.Compare(b.Created) })
	return requests
}

func TestHookAllowsAndDeniesWithNotes(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	hook := c.neglect("bash")
	c.allowWithNote("be quick")
	c.expect(hook, `{"decision":{"behavior":"allow"},"hookEventName":"PermissionRequest"}`)
	c.send("prompt") // typed while the command runs
	c.expect(c.Start(c.hook("bash-done")),
		`{"additionalContext":"The user allowed this call in Ring, with this note:\n\nbe quick","hookEventName":"PostToolUse"}`)
	c.send("bash-done")
	c.AwaitNoDaemon()

	hook = c.neglect("bash")
	c.denyWithNote("1st use git")
	c.expect(hook, `{"decision":{"behavior":"deny","message":"The user denied this call in Ring, with this note:\n\n1st use git"},"hookEventName":"PermissionRequest"}`)
	c.AwaitNoDaemon()
	if found, _ := c.Command("grep", "-rl", "slow.txt", c.Root).Output(); len(found) > 0 {
		t.Fatalf("the command was kept in %s", found)
	}
}

func TestHookCannotAllowWhatItCannotShow(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	hook := c.neglect("bash", "sleep 15", strings.Repeat("true; ", 50_000))
	mustContain(t, shownRequests(c.Desk, 1)[0].Warnings[0], "too long to show whole")
	c.tryToAllow()
	c.expect(hook, "")
}

func TestHookLeavesTheDecisionToTheTerminal(t *testing.T) {
	t.Parallel()
	t.Run("dismissed", func(t *testing.T) {
		c := newClaude(desk.New(t))
		hook := c.neglect("bash")
		c.dismiss()
		c.expect(hook, "")
	})
	t.Run("timed out", func(t *testing.T) {
		c := newClaude(desk.New(t))
		c.Setenv("RING_TIMEOUT_MS=1000")
		c.expect(c.neglect("bash"), "")
		awaitHistory(c.Desk, "Allow Bash?")
	})
	t.Run("no window", func(t *testing.T) {
		c := newClaude(desk.Headless(t))
		for _, name := range []string{"bash", "questions"} {
			hook := c.neglect(name)
			c.expect(hook, "")
			if strings.Count(hook.Err.String(), "could not show its window") != 1 {
				t.Fatalf("want one fallback, got %s", &hook.Err)
			}
		}
	})
}

func TestAnEditIsNotAllowedOnceItsFileHasChanged(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	writeLines(t, c.Project+"/notes.txt", "one\n")
	hook := c.neglect("write", "/home/me/shop-api", c.Project)
	c.AwaitTabs(1)
	writeLines(t, c.Project+"/notes.txt", "my own work\n")
	c.allow()
	c.Await("the prompt again", func() bool { return strings.Contains(c.Run("ring-mcp", "list", "--json"), "The file has changed") })
	c.Run("ring-mcp", "answer", listed(c.Desk, 1)[0], "--dismiss")
	c.expect(hook, "")
}

func TestHookApprovesAPlan(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	hook := c.neglect("plan")
	c.approve()
	expectHeard(t, hook, `"behavior":"allow"`, `"updatedPermissions":[{"type":"setMode","mode":"default","destination":"session"}]`)
}

func TestHookAnswersQuestions(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	hook := c.neglect("questions")
	first := shownRequests(c.Desk, 2)[0]
	if first.Title != "Database (1 of 2)" || !first.IsSingle() || !slices.Equal(first.Descriptions, []string{"A server", "One file"}) {
		t.Fatalf("the first tab is %+v", first)
	}
	c.AwaitReady(2)
	c.Type("DuckDB")
	c.Key("Return")
	c.AwaitReady(1)
	c.Key("1", "3", "Down")
	c.Answer("if cheap")
	hook.ExitCode()
	mustContain(t, hook.Out.String(), `"behavior":"allow"`, `"questions":[{"question":"Which database?"`,
		`"answers":{"Which database?":"DuckDB","Which extras?":"Backups, Tracing"}`, `"annotations":{"Which extras?":{"notes":"if cheap"}}`)
	c.AwaitNoDaemon()

	hook = c.neglect("questions")
	c.AwaitReady(2)
	c.Key("Escape")
	c.expect(hook, "")
	c.AwaitNoDaemon()
}

func TestHookTabGoesWhenTheTerminalIsFirst(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	for _, pair := range [][2]string{
		{"bash", "bash-done"}, {"bash-failing", "bash-failed"}, {"questions", "questions-done"}, {"plan", "plan-done"},
		{"edit", "prompt"}, {"bash", "session-end"}, {"bash", "stop"}, {"subagent-bash", "subagent-bash-done"}, {"subagent-bash", "subagent-stop"},
	} {
		t.Log(pair)
		hook := c.neglect(pair[0])
		c.Await("a tab", func() bool { return len(c.Files("tabs")) > 0 })
		c.send(pair[1])
		c.expect(hook, "")
		c.AwaitNoDaemon()
	}
}

func TestHookTabGoesWithTheClient(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	hook := c.neglect("bash")
	c.AwaitTabs(1)
	desk.Must(t, hook.Process.Signal(syscall.SIGTERM)) // "No" or Esc in the terminal
	c.expect(hook, "")
	c.AwaitNoDaemon()

	c.send("prompt")
	clientEnd, hookEnd, err := os.Pipe()
	desk.Must(t, err)
	defer hookEnd.Close()
	cmd := c.hook("stop")
	cmd.Stdout = hookEnd
	hook = c.Start(cmd)
	c.AwaitTabs(1)
	desk.Must(t, clientEnd.Close()) // all that a killed client leaves
	c.expect(hook, "")
	c.AwaitNoDaemon()
}

func TestHookTabGoesWhenYesStartsALongCommand(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	c.setStatus("waiting")
	hook := c.neglect("bash")
	c.AwaitTabs(1)
	c.setStatus("busy")
	c.expect(hook, "")
	c.AwaitNoDaemon()
}

func TestHookKeepsPendingPromptsApart(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	subagent := c.prompt("subagent-bash")
	c.AwaitTabs(1) // unasked, since no notification comes for a subagent in the background
	read, other := c.prompt("read"), c.neglect("read-other")
	c.AwaitTabs(3)
	c.expect(c.Start(c.hook("session-end", "11111111", "99999999")), "")
	c.send("prompt-wakeup", "bash-done", "read-done")
	c.expect(read, "")
	mustContain(t, shownRequests(c.Desk, 2)[1].Message, "par.json")
	c.send("prompt", "stop-subagents")
	c.expect(other, "")
	if title := shownRequests(c.Desk, 1)[0].Subject; title != "Subagent: Run this command?" || subagent.Exited() {
		t.Fatalf("the tab left is %q", title)
	}
}

func TestHookReplyContinuesAFinishedTurn(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	c.Setenv("RING_LONG_TURN_MS=")
	c.send("prompt")
	c.backdate(5 * time.Minute)
	c.send("stop-subagents", "prompt-wakeup")
	hook := c.Start(c.hook("stop"))
	if request := shownRequests(c.Desk, 1)[0]; request.Title != "All done" || !strings.HasPrefix(request.Message, "Finished after 5m") {
		t.Fatalf("the tab is %+v", request)
	}
	c.Answer("now test it")
	c.expect(hook, `{"additionalContext":"The user read your last message in Ring and replied:\n\nnow test it","hookEventName":"Stop"}`)
	c.AwaitNoDaemon()

	hook = c.Start(c.hook("stop"))
	c.Answer(" ")
	c.expect(hook, "")
	c.AwaitNoDaemon()

	c.Setenv("RING_LONG_TURN_MS=0")
	hook = c.Start(c.hook("stop"))
	c.AwaitTabs(1)
	c.send("prompt")
	c.expect(hook, "")
	c.AwaitNoDaemon()
}

func TestHookDoesNotHoldATurnThatMayWake(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	c.Setenv("RING_LONG_TURN_MS=600000")
	c.send("prompt")
	c.backdate(time.Hour)
	c.send("stop-shell")
	notice := shownRequests(c.Desk, 1)[0]
	mustContain(t, notice.Message, "Reply in the terminal", "in the background")
	c.send("prompt-wakeup", "stop-shell")
	if again := shownRequests(c.Desk, 1)[0]; !again.Created.Equal(notice.Created) {
		t.Fatal("a short wake-up rang again")
	}
	c.send("prompt")
	c.AwaitNoDaemon()

	c.Setenv("RING_LONG_TURN_MS=0")
	c.send("stop-failure")
	mustContain(t, shownRequests(c.Desk, 1)[0].Message, "API Error")
	c.send("session-end")
	c.AwaitNoDaemon()
	c.expectNoRecord()
}

func TestHookStaysSilent(t *testing.T) {
	t.Parallel()
	for name, run := range map[string]func(c claude){
		"short turn":     func(c claude) { c.Setenv("RING_LONG_TURN_MS=600000"); c.send("prompt", "bash-done", "stop") },
		"subagents work": func(c claude) { c.send("prompt", "stop-subagents") },
		"unattended":     func(c claude) { c.Setenv("CLAUDE_CODE_SESSION_ATTENDED=0"); c.send("prompt", "bash", "stop") },
		"disabled":       func(c claude) { c.Setenv("RING_DISABLED=1"); c.send("prompt", "bash", "stop") },
		"bad setting":    func(c claude) { c.Setenv("RING_TIMEOUT_MS=soon"); c.send("prompt", "bash", "stop") },
		"no spool":       func(c claude) { c.Setenv("RING_SPOOL_DIR=/dev/null/spool"); c.send("prompt", "bash", "stop") },
		"unknown event":  func(c claude) { c.expect(c.Start(c.hook("bash", "PermissionRequest", "Later")), "") },
		"prompt answered at once": func(c claude) {
			hook := c.prompt("bash")
			c.expect(c.Start(c.hook("notification", "permission_prompt", "idle_prompt")), "")
			c.send("bash-done")
			c.expect(hook, "")
		},
		"stdin left open": func(c claude) {
			cmd := c.hook("prompt")
			event := cmd.Stdin
			cmd.Stdin = nil
			stdin, err := cmd.StdinPipe()
			desk.Must(c.T, err)
			hook := c.Start(cmd)
			_, err = io.Copy(stdin, event)
			desk.Must(c.T, err)
			c.expect(hook, "")
		},
		"bad input and flags": func(c claude) {
			for _, input := range []string{"", "{", "[]", "null", "\xff", `{"hook_event_name": 1}`} {
				cmd := c.Command("ring-mcp", "hook", "--no-such-flag", "extra")
				cmd.Stdin = strings.NewReader(input)
				c.expect(c.Start(cmd), "")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClaude(desk.Headless(t))
			run(c)
			c.expectNoRing()
		})
	}
}
