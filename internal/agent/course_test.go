package agent

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

func put(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
}

func newHome(t *testing.T) {
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "GEMINI_CLI_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("CLAUDE_PID", "42")
}

// replayed is a recorded event that came just after the transcript's first line with from. The
// transcript has since grown to the next line with until, or not at all if that is empty.
func replayed(t *testing.T, event, transcript, from, until string) Event {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", transcript+".jsonl"))
	must(t, err)
	lines := strings.SplitAfter(string(data), "\n")
	find := func(text string, start int) int {
		for i := start; i < len(lines); i++ {
			if strings.Contains(lines[i], text) {
				return i
			}
		}
		t.Fatalf("%s has no %s", transcript, text)
		return 0
	}
	first := find(from, 0)
	path := filepath.Join(t.TempDir(), "transcript.jsonl")
	put(t, path, strings.Join(lines[:find(until, first)+1], ""))
	e := recorded(t, event)
	e.transcript, e.Folder, e.At = path, t.TempDir(), timeOf(gjson.Parse(lines[first])).Add(time.Millisecond)
	e.fields["timestamp"] = gjson.Result{}
	e.Client.adapt(&e)
	return e
}

func TestWhatFollowsARecordedTurn(t *testing.T) {
	const claude, goal, codex, copilot = "queue-and-hook", "goal-and-team", "codex/goal", "copilot/autopilot"
	for _, c := range []struct {
		name, transcript, from, until, hindrance string
		isHeld, isBusy, hasGoneOn                bool
	}{
		{name: "a queued message", transcript: claude, from: "First end.", hindrance: queuedHindrance, isHeld: true},
		{name: "it leaves the queue", transcript: claude, from: "First end.", until: "dequeue", hindrance: queuedHindrance, isBusy: true},
		{name: "it is answered", transcript: claude, from: "First end.", until: "All done.", hindrance: queuedHindrance, isBusy: true, hasGoneOn: true},
		{name: "its own end", transcript: claude, from: "All done.", isHeld: true},
		{name: "another hook blocks", transcript: claude, from: "Blocked end.", until: "hook_blocking_error", hindrance: hookHindrance, isHeld: true},
		{name: "Ring has let go", transcript: claude, from: "Blocked end.", until: "stop_hook_summary", hindrance: hookHindrance, isBusy: true},
		{name: "the next end, before its message is written", transcript: claude, from: `"hookErrors":["Run`, isHeld: true},
		{name: "a goal's judge fails", transcript: claude, from: "A session-scoped", until: "hook_non_blocking_error", isHeld: true, hasGoneOn: true},
		{name: "a goal is being judged", transcript: goal, from: "Step 1.", isHeld: true, isBusy: true},
		{name: "it is not met", transcript: goal, from: "Step 1.", until: "goal_status", hindrance: hookHindrance, isHeld: true, isBusy: true},
		{name: "it is met", transcript: goal, from: "Step 2.", until: "goal_status", isHeld: true},

		{name: "Codex's hooks run", transcript: codex, from: "token_count", isBusy: true},
		{name: "its goal goes on", transcript: codex, from: "token_count", until: "task_started", isBusy: true, hasGoneOn: true},
		{name: "its goal is met", transcript: codex, from: "Goal met.", until: "task_complete"},

		{name: "Copilot's plain end", transcript: copilot, from: "agentStop", isHeld: true},
		{name: "a step of autopilot", transcript: copilot, from: "Step 1.", until: "agentStop", hindrance: "autopilot is on", isHeld: true},
		{name: "its next", transcript: copilot, from: "Step 1.", until: "isAutopilotContinuation", hindrance: "autopilot is on", hasGoneOn: true},
		{name: "its last", transcript: copilot, from: "session.task_complete", until: "agentStop", isHeld: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			newHome(t)
			e := replayed(t, filepath.ToSlash(filepath.Join(filepath.Dir(c.transcript), "stop")), c.transcript, c.from, c.until)
			put(t, claudeStatusFile(), fmt.Sprintf(`{"sessionId":%q,"status":"busy"}`, e.Session))
			if e.Hindrance() != c.hindrance || e.isBusy(0, c.isHeld) != c.isBusy || e.hasGoneOn() != c.hasGoneOn {
				t.Errorf("hindrance %q, busy %t, gone on %t", e.Hindrance(), e.isBusy(0, c.isHeld), e.hasGoneOn())
			}
		})
	}
}

func TestAKilledClaudeCodesQueueIsForgotten(t *testing.T) {
	newHome(t)
	e := replayed(t, "stop", "queue-and-hook", "First end.", "")
	put(t, claudeStatusFile(), fmt.Sprintf(`{"startedAt":%d}`, e.At.UnixMilli()))
	if e.Hindrance() != "" {
		t.Error(e.Hindrance())
	}
}

func TestOnlyAWorkingTeammatePausesATurn(t *testing.T) {
	newHome(t)
	for from, works := range map[string]bool{"Started it.": true, "Mate done.": false, `"Sent."`: true, "Mate done 2.": false} {
		if e := replayed(t, "stop-teammate", "goal-and-team", from, ""); e.Paused != works || e.MayWake != works {
			t.Errorf("after %s: paused %t, may wake %t", from, e.Paused, e.MayWake)
		}
	}
	e := replayed(t, "stop-teammate", "goal-and-team", "Mate done 2.", "")
	e.At = time.Now().Add(-time.Minute)
	put(t, claudeDir()+"/teams/a/config.json", `{"leadSessionId":"`+e.Session+`"}`)
	before := e.Hindrance()
	if put(t, claudeDir()+"/teams/a/inboxes/team-lead.json", "[]"); before != "" || e.Hindrance() == "" {
		t.Errorf("a teammate's message turns %q into %q", before, e.Hindrance())
	}
}

func TestCopilotsQueueShowsInItsListOfPrompts(t *testing.T) {
	for entered, want := range map[string]string{
		`"two2", "one1"`: queuedHindrance, `"elsewhere", "two2", "one1"`: queuedHindrance,
		`"one1", "older"`: "", `"elsewhere", "/model", "one1"`: "",
	} {
		newHome(t)
		e := replayed(t, "copilot/stop", "copilot/queue", "agentStop", "")
		put(t, copilotDir()+"/session-state/other/inuse.7.lock", "")
		put(t, copilotDir()+"/session-state/other/events.jsonl", `{"type":"user.message","data":{"content":"elsewhere"}}`)
		list := copilotDir() + "/command-history-state.json"
		put(t, list, `{"commandHistory": [`+entered+`]}`)
		if must(t, os.Chtimes(list, e.At, e.At)); e.Hindrance() != want {
			t.Errorf("with %s, got %q", entered, e.Hindrance())
		}
	}
}

func TestCopilotsOwnPromptsAreNotTheUsers(t *testing.T) {
	newHome(t)
	if kind := recorded(t, "copilot/prompt-autopilot").Kind; kind != TurnWoken {
		t.Errorf("its prompt is of kind %d", kind)
	}
	e := replayed(t, "copilot/prompt", "copilot/autopilot", `"decision":"block"`, "")
	isOwn := !isCopilotsBlock(e)
	if e.Prompt = "Run the tests first."; !isOwn || !isCopilotsBlock(e) {
		t.Error("a hook's reason is not told from the user's prompt")
	}
	if last := replayed(t, "copilot/stop", "copilot/autopilot", "session.task_complete", "agentStop").LastMessage(); last != "It is all done." {
		t.Errorf("it ended with %q", last)
	}
}

func TestTheUsersOwnHooksAreFound(t *testing.T) {
	const own, rings = `{"type":"command","command":"./check.sh"}`, `{"type":"command","command":"/bin/ring-mcp hook"}`
	for _, c := range []struct{ client, file, hooks, want string }{
		{"copilot", "~/hooks/ring-mcp.json", `"Stop":[` + rings + `]`, ""},
		{"copilot", "~/hooks/a.json", `"postToolUse":[` + own + `]`, ""},
		{"copilot", "~/hooks/a.json", `"agentStop":[` + own + `]`, hookHindrance},
		{"copilot", "~/settings.json", `"Stop":[` + own + `]`, hookHindrance},
		{"copilot", ".github/hooks/p.json", `"Stop":[` + own + `]`, hookHindrance},
		{"gemini", "~/settings.json", `"AfterAgent":[{"hooks":[` + rings + `]}]`, ""},
		{"gemini", "~/settings.json", `"AfterAgent":[{"hooks":[` + rings + `,` + own + `]}]`, hookHindrance},
		{"gemini", ".gemini/settings.json", `"AfterAgent":[{"hooks":[` + own + `]}]`, hookHindrance},
	} {
		newHome(t)
		e := replayed(t, c.client+"/stop", "copilot/queue", "agentStop", "")
		path := filepath.Join(e.Folder, c.file)
		if name, isUsers := strings.CutPrefix(c.file, "~/"); isUsers {
			path = filepath.Join(map[string]string{"copilot": copilotDir(), "gemini": geminiDir()}[c.client], name)
		}
		if put(t, path, `{"hooks":{`+c.hooks+`}}`); e.Hindrance() != c.want {
			t.Errorf("%v gives %q", c, e.Hindrance())
		}
	}
}

func TestAHookThatStartedWithThisOneIsFound(t *testing.T) {
	if os.Getenv("IS_HOOK") != "" {
		fmt.Print("found: ", runsOtherHook(process.ID(os.Getppid()), "IS_HOOK"), "\n")
		return
	}
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("it needs a shell")
	}
	const hook = `IS_HOOK=1 "$0" -test.run TestAHookThatStartedWithThisOneIsFound; `
	for variable, want := range map[string]string{"": "found: false", "IS_HOOK=1": "found: true"} {
		script := variable + " sleep 600 & " + hook + "kill $!"
		if out, err := exec.Command("sh", "-c", script, os.Args[0]).Output(); !strings.Contains(string(out), want) {
			t.Errorf("%s: %s %v", script, out, err)
		}
	}
}

func TestCodexsReviewAndGoalShowInItsTranscript(t *testing.T) {
	newHome(t)
	for until, want := range map[string]Status{"token_count": Working, "": Prompting} {
		if e := replayed(t, "codex/permission", "codex/review", "exec_command", until); !e.IsReviewed || e.Terminal().Status() != want {
			t.Errorf("up to %q: reviewed %t, status %d", until, e.IsReviewed, e.Terminal().Status())
		}
	}
	e := replayed(t, "codex/permission", "codex/goal", "Step 2.", "")
	if start := e.TurnStart().Format(time.TimeOnly); e.IsReviewed || e.Terminal().Path != "" || start != "19:35:21" {
		t.Errorf("reviewed %t, started at %s", e.IsReviewed, start)
	}
}

func TestAFlagsValueIsNoSubcommand(t *testing.T) {
	for line, want := range map[string]string{
		"codex exec go": "exec", "codex -p fast review": "review", "codex --search exec": "exec", "codex --profile=x e": "e",
		"codex --profile review": "", "codex -p e -m exec": "", "codex resume review": "resume", "codex -- review": "", "codex -p": "",
	} {
		if got := subcommand(strings.Fields(line), "-p --profile -m"); got != want {
			t.Errorf("%s runs %q", line, got)
		}
	}
	if hasFlag([]string{"gemini", "--", "-p"}, "-p") || !hasFlag([]string{"copilot", "--prompt=go"}, "--prompt") {
		t.Error("a flag is mistaken")
	}
}

func TestClaudeCodeInTheBackgroundIsAPersons(t *testing.T) {
	for _, c := range []struct {
		attended, entry, kind string
		want                  Audience
	}{
		{"1", "cli", "", Person}, {"0", "cli", "bg", Person}, {"", "cli", "", Person},
		{"0", "sdk-cli", "", Script}, {"0", "cli", "", Script}, {"", "sdk-ts", "", Script}, {"", "other", "", PersonOrScript},
	} {
		newHome(t)
		t.Setenv("CLAUDE_CODE_SESSION_ATTENDED", c.attended)
		t.Setenv("CLAUDE_CODE_ENTRYPOINT", c.entry)
		if put(t, claudeStatusFile(), `{"kind":"`+cmp.Or(c.kind, "interactive")+`"}`); claudeAudience(0) != c.want {
			t.Errorf("%v is taken for %d", c, claudeAudience(0))
		}
	}
}

func TestASessionThatMovedInMidTurnIsKnownByItsTranscript(t *testing.T) {
	newHome(t)
	t.Setenv("CLAUDE_JOB_DIR", t.TempDir())
	e, folder := recorded(t, "stop"), t.TempDir()
	e.transcript = filepath.Join(folder, e.Session+".jsonl")
	put(t, e.transcript, `{"type":"attachment","session_id":"old"}`+"\n"+`{"type":"system","session_id":"`+e.Session+`"}`)
	forkedFrom := e.MovedFrom()
	put(t, filepath.Join(folder, "old.jsonl"), `{"type":"continued-in","sessionId":"old","continuedInSessionId":"`+e.Session+`"}`)
	if forkedFrom != "" || e.MovedFrom() != "old" {
		t.Errorf("a plain fork moved from %q, and this session from %q", forkedFrom, e.MovedFrom())
	}
}
