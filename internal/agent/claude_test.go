package agent

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestACallIsKnownAgainWhenItEnds(t *testing.T) {
	ends := map[string]string{
		"bash": "bash-done", "bash-failing": "bash-failed", "edit": "edit-done", "write": "write-done",
		"plan": "plan-done", "questions": "questions-done", "read": "read-done", "read-other": "",
	}
	for start, ownEnd := range ends {
		for _, end := range ends {
			if end != "" && (recorded(t, start).Call == recorded(t, end).Call) != (end == ownEnd) {
				t.Errorf("%s is matched wrongly with %s", start, end)
			}
		}
	}
}

func suggesting(t *testing.T, suggestions ...string) Event {
	e := recorded(t, "write")
	e.fields["permission_suggestions"] = gjson.Parse("[" + strings.Join(suggestions, ",") + "]")
	return e
}

func commandRule(content, destination string) string {
	return `{"type":"addRules","rules":[{"toolName":"Bash","ruleContent":"` + content + `"}],"behavior":"allow","destination":"` + destination + `"}`
}

func TestTheSuggestionsAreOneGrantAndGoBackAsTheyCame(t *testing.T) {
	const saved, ends = "Saved in this project's .claude/settings.local.json.", "Ends with the session."
	compound := suggesting(t, commandRule("make", "localSettings"), commandRule("npm test *", "localSettings"), commandRule("git push *", "localSettings"),
		`{"type":"addDirectories","directories":["/data"],"destination":"session"}`)
	for _, c := range []struct {
		Event
		option, lasts string
	}{
		{recorded(t, "write"), "Allow all edits for this session", ends},
		{recorded(t, "read"), "Allow Read(//home/me/data/**) for this session", ends},
		{recorded(t, "bash-rules"), `Always allow "npm test *" and "git push *"`, saved},
		{compound, `Always allow "make", "npm test *" and "git push *", and access to /data for this session`, saved + " " + ends},
	} {
		choices := c.Describe().Choices
		if len(choices) != 2 || asJSON(choices[0].Decision) != `{"behavior":"allow"}` || choices[1].Option != c.option || choices[1].Lasts != c.lasts {
			t.Fatalf("it offers %+v", choices)
		}
		if got := asJSON(choices[1].Decision.Updates); got != c.fields["permission_suggestions"].Get("@ugly").Raw {
			t.Errorf("%s returns %s", c.option, got)
		}
	}
}

func TestAGrantForACommandLeavesTheModeAlone(t *testing.T) {
	if got := recorded(t, "bash").Describe().Choices[1].Decision.Updates; len(got) != 1 || got[0].Type != "addDirectories" {
		t.Errorf("it returns %+v", got)
	}
}

func TestWhatCannotBeDescribedWholeIsNotOffered(t *testing.T) {
	for _, suggestion := range []string{
		`{"type":"setMode","mode":"bypassPermissions","destination":"session"}`,
		`{"type":"setMode","mode":"acceptEdits","destination":"elsewhere"}`,
		`{"type":"setMode","mode":"acceptEdits","destination":"session","addedLater":true}`,
		strings.Replace(commandRule("ls", "session"), "addRules", "replaceRules", 1),
		strings.Replace(commandRule("ls", "session"), "allow", "deny", 1),
		commandRule(strings.Repeat("x", ring.MaxDescription), "session"),
		`null`,
	} {
		if got := suggesting(t, suggestion).Describe().Choices; len(got) != 1 {
			t.Errorf("%.80s is offered as %+v", suggestion, got[1:])
		}
	}
	long := strings.Repeat("x", ring.MaxOption)
	if got := suggesting(t, commandRule(long, "session")).Describe().Choices[1]; !strings.Contains(got.Description, long) {
		t.Errorf("a long rule is shown as %+v", got)
	}
}

func TestAPlanComesWithAChoiceOfMode(t *testing.T) {
	e := recorded(t, "plan")
	call := e.Describe()
	if !call.IsPlan || call.Text != "# Plan\n\n1. Do it\n" || call.Question != "Go ahead with this plan?" {
		t.Fatalf("got %+v", call)
	}
	for i, mode := range []string{"default", "acceptEdits"} {
		if got := call.Choices[i].Decision; asJSON(got.Input) != asJSON(e.input) || asJSON(got.Updates) != asJSON(setMode(mode)) {
			t.Errorf("%s gives %s", call.Choices[i].Option, asJSON(got))
		}
	}
	e.input["allowedPrompts"] = []byte(`[{"tool":"Bash","prompt":"push"}]`)
	if call := e.Describe(); !strings.Contains(strings.Join(call.Warnings, ""), "push") {
		t.Errorf("what comes with the plan is hidden: %+v", call)
	}
}

func TestAnswersMatchTheTerminals(t *testing.T) {
	answer := recorded(t, "questions").Describe().Answer
	got := answer([]ring.Draft{{Selected: []string{"Postgres"}}, {Selected: []string{"Backups", "Metrics, logs"}}})
	if want := asJSON(recorded(t, "questions-done").input); asJSON(got.Input) != want {
		t.Errorf("got  %s\nwant %s", asJSON(got.Input), want)
	}
	if got := answer([]ring.Draft{{}, {Text: "none"}}); string(got.Input["answers"]) != `{"Which extras?":"none"}` {
		t.Errorf("a skipped question and free text gave %s", got.Input["answers"])
	}
	if got := answer(make([]ring.Draft, 2)); got != nil {
		t.Errorf("no answers gave %s", asJSON(got))
	}
}

func TestALongOptionIsAnsweredAsItWasShown(t *testing.T) {
	e, long := recorded(t, "questions"), strings.Repeat("é", 2000)
	e.input["questions"] = []byte(`[{"question":"Q","options":[{"label":"` + long + `","description":"` + long + `","preview":"a\nb"}]}]`)
	call := e.Describe()
	request := call.Questions[0]
	must(t, request.Validate())
	got := call.Answer([]ring.Draft{{Selected: request.Options}}).Input["answers"]
	if string(got) != `{"Q":"`+request.Options[0]+`"}` || !strings.HasSuffix(request.Message, "\n\n    a\n    b") {
		t.Error("another label goes back, or the preview is missing")
	}
}
