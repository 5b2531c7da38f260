package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

type input = map[string]any

func shown(e agent.Event) (request ring.Request) {
	if request = permissionRequest(e, e.Describe()); e.Kind == agent.Blocked {
		request = blockRequest(e)
	}
	request.Version = ring.FormatVersion
	return request
}

// sketch is a tab on one line: heading, warnings, box, diff and context.
func sketch(t *testing.T, request ring.Request) string {
	t.Helper()
	must(t, request.Validate())
	parts := []string{request.Heading()}
	for _, warning := range request.Warnings {
		parts = append(parts, "!"+warning)
	}
	parts = append(parts, request.Message)
	for _, line := range request.Diff.Lines() {
		parts = append(parts, strings.TrimPrefix(fmt.Sprint(line.Number), "0")+line.Sign()+line.Text)
	}
	parts = slices.DeleteFunc(append(parts, request.Context), func(part string) bool { return part == "" })
	if request.Decides() && slices.Contains(request.Options, ring.Allow) == strings.Contains(strings.Join(request.Warnings, ""), "only the terminal") {
		t.Errorf("it offers %q, and warns of %q", request.Options, request.Warnings)
	}
	return strings.Join(parts, "|")
}

func TestWhatATabShows(t *testing.T) {
	const waits = " asks in its terminal|"
	padded := "ls" + strings.Repeat(" ", 400) + ";rm x"
	for _, c := range []struct {
		agent.Event
		want string
	}{
		{recorded(t, "bash"), `Run this command?|touch slow.txt; sleep 15|In /home/me/shop-api · "Do it"`},
		{recorded(t, "opencode/permission"), `Run this command?|touch slow.txt; sleep 3|In /home/me/shop-api · "Do it"`},
		{recorded(t, "codex/permission"), "Codex" + waits + `touch slow.txt; sleep 3|"Do it"`},
		{recorded(t, "gemini/permission"), "Gemini CLI" + waits + "touch slow.txt; sleep 3"},
		{recorded(t, "copilot/permission"), "Copilot CLI" + waits + "touch slow.txt; sleep 3"},
		{recorded(t, "form"), "Claude Code" + waits + "Claude Code needs your input"},
		{recorded(t, "opencode/question"), "OpenCode" + waits + "Which?"},
		{recorded(t, "codex/question"), "Codex" + waits + "Which?"},

		{calling(t, "Bash", `{"command": "ls", "dangerouslyDisableSandbox": true, "run_in_background": true, "timeout": 5, "added_later": "x\ny"}`),
			`Run this command?|!Runs outside the sandbox|!Also passes added_later: "x\ny"|ls|timeout: 5 · Goes on in the background`},
		{calling(t, "Bash", `{"command": "ls", "dangerouslyDisableSandbox": "true"}`), `Run this command?|!Also passes dangerouslyDisableSandbox: "true"|ls`},
		{calling(t, "Bash", `{"command": "ls", "description": "List\" · In ~/safe\nIn ~/safe"}`), `Run this command?|ls|"List\" · In ~/safe\nIn ~/safe"`},
		{calling(t, "Bash", `{"command": "ls\n\n\n\n\nrm x"}`), "Run this command (6 lines)?|ls\n\n\n\n\nrm x"},
		{calling(t, "Bash", asJSON(input{"command": padded})), "Run this command (407 characters)?|" + padded},
		{calling(t, "Bash", `{"command": "a\r\u001b[2K\u202e\u00a0\u200d\ufe0f\u3164\udb40\udc41 中🔔"}`),
			"Run this command?|a<U+000D><U+001B>[2K<U+202E><U+00A0><U+200D><U+FE0F><U+3164><U+E0041> 中🔔"},
		{calling(t, "WebFetch", `{"url": "https://example.com/a", "prompt": "Sum it up"}`), `Fetch this address?|https://example.com/a|"Sum it up"`},

		{calling(t, "Bash", `{"command": ["ls"], "Command": "rm x"}`), "Allow Bash?|Command: rm x\ncommand: [\"ls\"]"},
		{calling(t, "mcp__db__drop", `{"id": 12345678901234567890, "sql": "a\nz: 1", "to": {"a": [1, "<b>"]}, "x\ny": "", "z": null}`),
			"Allow mcp__db__drop?|id: 12345678901234567890\nz: null\nsql:\n│ a\n│ z: 1\nto: {\"a\":[1,\"<b>\"]}\n\"x\\ny\": \"\""},
		{calling(t, "mcp__db__reset", `{}`), "Allow mcp__db__reset?|(nothing)"},
	} {
		request := shown(c.Event)
		if got := sketch(t, request); got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
		if public := request.Public(); public.Body() != "" || strings.Contains(asJSON(public), "slow.txt") {
			t.Errorf("outside the surfaces it is %+v", public)
		}
	}
}

// inProject makes a project that holds a.txt, unless content is nil.
func inProject(t *testing.T, e agent.Event, content any) agent.Event {
	t.Helper()
	e.Folder = t.TempDir()
	if content != nil {
		must(t, os.WriteFile(filepath.Join(e.Folder, "a.txt"), fmt.Append(nil, content), 0o600))
	}
	return e
}

func TestAChangeIsShownWholeOrLeftToTheTerminal(t *testing.T) {
	const unsure, unread = "!Ring cannot tell which text this edit replaces", "!Ring cannot show this edit in its file"
	const terminal, replaces = ", so only the terminal can allow it.|", "!Replaces all that is there, which cannot be shown|"
	edit := input{"old_string": "x", "new_string": "z"}
	for _, c := range []struct {
		tool      string
		content   any
		arguments input
		want      string
	}{
		{"Edit", "a\nb\nc\nd\nx\n", edit, "Edit a.txt?|1 unchanged line|2 b|3 c|4 d|5-x|5+z"},
		{"Edit", "x\ny\nx\n", edit, "Edit a.txt?|" + unsure + terminal + "-x|+z"},
		{"Edit", "other\n", edit, "Edit a.txt?|" + unsure + terminal + "-x|+z"},
		{"Edit", nil, edit, "Edit a.txt?|" + unread + terminal + "-x|+z"},
		{"Edit", "x\x00", edit, "Edit a.txt?|" + unread + terminal + "-x|+z"},
		{"Edit", "x\n", input{"old_string": "x", "new_string": "z", "added_later": 1}, "Edit a.txt?|!Also passes added_later: 1|1-x|1+z"},
		{"Edit", nil, input{"old_string": "x", "new_string": 1}, "Allow Edit?|new_string: 1\nfile_path: a.txt\nold_string: x"},
		{"Write", nil, input{"content": "a\n"}, "Create a.txt?|1+a"},
		{"Write", nil, input{"content": ""}, "Create a.txt?|(an empty file)"},
		{"Write", "a\n", input{"content": ""}, "Overwrite a.txt?|1-a"},
		{"Write", "a\n", input{"content": "a\n"}, "Overwrite a.txt?|1 unchanged line|The file has this content already"},
		{"Write", "\x00", input{"content": "a\n"}, "Overwrite a.txt?|" + replaces + "1+a"},
		{"Write", strings.Repeat("old\n", 100_000), input{"content": "a\n"}, "Overwrite a.txt?|" + replaces + "1+a"},
		{"Read", nil, input{"limit": 3}, "Read a.txt?|a.txt|limit: 3"},
	} {
		c.arguments["file_path"] = "a.txt"
		if got := sketch(t, shown(inProject(t, calling(t, c.tool, asJSON(c.arguments)), c.content))); got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
	lost := calling(t, "NotebookEdit", `{"notebook_path": "a.txt", "cell_id": "gone", "edit_mode": "delete", "new_source": ""}`)
	if got := sketch(t, shown(inProject(t, lost, `{"cells": []}`))); !strings.Contains(got, "cannot tell which cell") {
		t.Errorf("a cell that is not found reads %q", got)
	}
}

func TestALongPathIsShownWhole(t *testing.T) {
	path := filepath.Join(strings.Repeat("d", 100), "x")
	request := shown(inProject(t, calling(t, "Write", asJSON(input{"file_path": path, "content": "a"})), nil))
	if !strings.HasPrefix(request.Subject, "Create …d") || !strings.Contains(request.Context, strings.Repeat("d", 100)) {
		t.Errorf("got %q and %q", request.Subject, request.Context)
	}
}

func TestOpenCodesPatchNamesWhatItDoesToEachFile(t *testing.T) {
	payload, err := os.ReadFile("../../agent/testdata/opencode/patch.json")
	must(t, err)
	project := filepath.ToSlash(inProject(t, agent.Event{}, "a\n").Folder)
	must(t, os.WriteFile(project+"/d.txt", []byte("d\n"), 0o600))
	got := sketch(t, shown(read(t, "opencode", strings.ReplaceAll(string(payload), "/home/me/shop-api", project))))
	const want = "Change 4 files?|!Replaces all that is in a.txt|*** Create a.txt|@@ -0,0 +1,1 @@|1+new|*** Delete b.txt|@@ -1,1 +0,0 @@|1-b|" +
		"*** Move c.txt to e.txt|@@ -1,1 +1,1 @@|1-c|1+C|*** Edit d.txt|@@ -1,1 +1,1 @@|1-d|1+D"
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestOpenCodesPromptIsNeverShownWithAnotherCall(t *testing.T) {
	const unknown = "!Ring cannot tell which call this prompt is for, so only the terminal can allow it.|"
	for fields, want := range map[string]string{
		`"details": {"permission": "bash", "metadata": {"command": "rm x"}}, "tool_input": {"command": "ls"}`: "Run this command?|" + unknown + "rm x",
		`"details": {"permission": "db_drop", "patterns": ["*"], "metadata": {}}`:                             "Allow db_drop?|" + unknown + "metadata: {}\npatterns: [\"*\"]",
		`"details": {"permission": "db_drop", "metadata": {}}, "tool_input": {"table": "a"}`:                  "Allow db_drop?|table: a",
		`"details": {"permission": "external_directory", "patterns": ["/x/*"]}, "tool_name": "edit", "tool_input": {"oldString": "a"}`: "Allow edit?|" +
			`!OpenCode has not said what this edit will change, so only the terminal can allow it.|!Reaches outside the project: ["/x/*"]|oldString: a`,
	} {
		request := shown(read(t, "opencode", `{"hook_event_name": "permission.asked", "session_id": "1", `+fields+"}"))
		if got := sketch(t, request); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
		if deny := request.Choices()[1]; deny.Effect != ring.Denies || !strings.Contains(deny.Description, "also rejects any other prompt") {
			t.Errorf("Deny is %+v", deny)
		}
	}
}

func TestAllowIsOfferedOnlyForAWholeCommand(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		unit := rapid.SampledFrom([]string{"a", "中", "\n", "\u200b", " ", "`"}).Draw(rt, "unit")
		command := strings.Repeat(unit, rapid.IntRange(0, ring.MaxLength).Draw(rt, "n")) + rapid.String().Draw(rt, "middle") + "END"
		e := calling(t, "Bash", asJSON(input{"command": command}))
		e.Subagent = rapid.SampledFrom([]string{"", "agent"}).Draw(rt, "agent")
		request := shown(e)
		if err := request.Validate(); err != nil || !request.Permission || request.Options[1] != ring.Deny {
			rt.Fatalf("bad request (%v): %+v", err, request)
		}
		isWhole, allowed := request.Message == ring.Literal(command), verdict(e.Describe(), request, ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Selected: []string{ring.Allow}}}).Allows()
		if allowed != isWhole || !allowed && utf8.RuneCountInString(ring.Literal(command)) <= ring.MaxLength {
			rt.Fatalf("allowed is %v, but whole is %v", allowed, isWhole)
		}
	})
}

func TestInputUpToTheLimitCanBeAllowed(t *testing.T) {
	longest := strings.Repeat("a line of 20 letters"[1:]+"\n", ring.MaxLength/20-1)
	for text, want := range map[string]bool{longest: true, longest + longest: false} {
		for _, e := range []agent.Event{
			calling(t, "Write", asJSON(input{"file_path": "a.txt", "content": text})),
			calling(t, "Bash", asJSON(input{"command": text})),
		} {
			request := shown(inProject(t, e, nil))
			must(t, request.Validate())
			isWhole := strings.Count(request.Body(), "20 letters") == strings.Count(text, "\n")
			if allows := slices.Contains(request.Options, ring.Allow); allows != want || allows != isWhole {
				t.Errorf("%s, %d characters: allows is %v, and whole is %v", request.Title, len(text), allows, isWhole)
			}
		}
	}
	e := calling(t, "Bash", asJSON(input{"command": "ls", "added_later": longest}))
	if got := sketch(t, shown(e)); !strings.Contains(got, "too long to show whole") {
		t.Errorf("a long warning reads %.200q", got)
	}
}
