package agent

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func read(t testing.TB, client, payload string) Event {
	t.Helper()
	c, _ := Named(client)
	e, err := c.Read(payload)
	must(t, err)
	return e
}

// recorded loads an event that a real client sent: Claude Code, or the one that its folder names.
func recorded(t testing.TB, name string) Event {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	must(t, err)
	if client, _, found := strings.Cut(name, "/"); found {
		return read(t, client, string(data))
	}
	return read(t, Default, string(data))
}

func TestEveryClientIsWhole(t *testing.T) {
	for _, c := range All() {
		config := c.Config()
		if found, _ := Named(c.Name); found.Title != c.Title || c.Title == "" || !filepath.IsAbs(config.File) || config.Servers == "" || config.Program == "" {
			t.Errorf("%s has %+v", c.Name, config)
		}
		for _, name := range c.mcpNames {
			if got := Calling(strings.Replace(name, "*", "x", 1), "Other").Name; got != c.Name {
				t.Errorf("%s is taken for %q", name, got)
			}
		}
		parts := []bool{c.Audience != nil, c.adapt != nil, config.Hooks.File != "", config.Hooks.Handler != nil || config.Hooks.Own != nil}
		if slices.Contains(parts, c.Events == nil) {
			t.Errorf("%s has only a part of what hooks need: %v", c.Name, parts)
		}
	}
	if c := Calling("new-agent", ""); c.Title != "new-agent" || c.CallLimitMs != 0 || c.Events != nil {
		t.Errorf("an unknown client is %+v", c)
	}
}

func TestNoOtherCodeAsksWhichClientItServes(t *testing.T) {
	var names []string
	for _, c := range All() {
		names = append(append(names, c.Name, c.Title), c.shellVariables...)
	}
	literal := regexp.MustCompile(`"(` + strings.Join(names, "|") + `)"`)
	for _, folder := range []string{"../ask", "../ask/*", "../session", "../config", "../doctor", "../../setup", "../../ipc", "../../cmd/*"} {
		paths, _ := filepath.Glob(folder + "/*.go")
		if len(paths) == 0 {
			t.Errorf("%s has moved", folder)
		}
		for _, path := range paths {
			source, err := os.ReadFile(path)
			must(t, err)
			if name := literal.Find(source); name != nil && !strings.HasSuffix(path, "_test.go") {
				t.Errorf("%s names %s: give Client a field for what it needs to know", path, name)
			}
		}
	}
}

func TestWhatRecordedEventsMean(t *testing.T) {
	for name, want := range map[string]Kind{
		"prompt": TurnStarted, "prompt-wakeup": TurnWoken, "stop-failure": TurnFailed, "form": Blocked, "form-answered": Unblocked,
		"codex/permission": Blocked, "codex/interrupt": Stopped,
		"gemini/permission": Blocked, "copilot/permission": Blocked, "copilot/session-end": SessionEnded,
		"opencode/prompt": TurnStarted, "opencode/permission": Prompted, "opencode/question": Blocked,
		"opencode/stop": TurnEnded, "opencode/stop-rejected": Stopped, "opencode/stop-aborted": Stopped,
	} {
		if got := recorded(t, name).Kind; got != want {
			t.Errorf("%s is of kind %d, want %d", name, got, want)
		}
	}
}

func TestEveryClientsCallOfRingIsKnown(t *testing.T) {
	for _, name := range []string{"ring-done", "codex/ring-timeout", "gemini/ring-timeout", "copilot/ring-timeout", "opencode/ring-timeout", "bash-done"} {
		if arguments, isRing := recorded(t, name).RingArguments(); isRing != strings.Contains(name, "ring") || isRing != strings.Contains(string(arguments), `"title"`) {
			t.Errorf("%s has the arguments %q", name, arguments)
		}
	}
}

func TestAToolsInputNeedNotBeAnObject(t *testing.T) {
	e := read(t, "copilot", `{"hook_event_name":"PostToolUse","session_id":"1","tool_input":"*** Begin Patch"}`)
	if e.Kind != ToolEnded || string(e.input["input"]) != `"*** Begin Patch"` {
		t.Fatalf("got %+v", e)
	}
}

func TestAClientsShellAndSandboxAreKnown(t *testing.T) {
	for _, c := range All() {
		for _, name := range append(c.shellVariables, "AI_AGENT", "SANDBOX_RUNTIME") {
			t.Setenv(name, "")
		}
	}
	if ShellVariable() != "" || Sandbox() != "" || ProjectDir() != "" {
		t.Errorf("outside any agent, it finds %q, %q and %q", ShellVariable(), Sandbox(), ProjectDir())
	}
	t.Setenv("CODEX_SANDBOX", "seatbelt")
	t.Setenv("CLAUDE_PROJECT_DIR", "/shop")
	if ShellVariable() != "CODEX_SANDBOX" || Sandbox() != "Codex's sandbox" || ProjectDir() != "/shop" {
		t.Errorf("it finds %q, %q and %q", ShellVariable(), Sandbox(), ProjectDir())
	}
}

func FuzzTranscript(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*/transcript.jsonl")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(f, err)
		f.Add(string(data))
	}
	f.Fuzz(func(t *testing.T, transcript string) {
		for _, c := range All() {
			if c.terminal != nil && c.terminal(Event{IsReviewed: true}).parse(transcript) > Interrupted {
				t.Errorf("%s has no such status", c.Name)
			}
			if c.TakesPromptsBack() && c.wasTakenBack(transcript, "\x00"+transcript, time.Now().AddDate(9000, 0, 0)) {
				t.Errorf("%s took back what it never had", c.Name)
			}
		}
	})
}
