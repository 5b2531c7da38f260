package hook

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func (h handler) choosing(option string) *decision {
	return h.verdict(h.shown(), ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Selected: []string{option}}})
}

func TestTheSuggestionsAreOneGrantAndGoBackAsTheyCame(t *testing.T) {
	const saved, ends = "Saved in this project's .claude/settings.local.json.", "Ends with the session."
	compound := recorded(t, "bash-rules")
	compound.Suggestions = append(compound.Suggestions,
		json.RawMessage(`{"type":"addRules","rules":[{"toolName":"Bash","ruleContent":"make"}],"behavior":"allow","destination":"localSettings"}`),
		json.RawMessage(`{"type":"addDirectories","directories":["/data"],"destination":"session"}`))
	for _, c := range []struct {
		handler
		label, lasts string
	}{
		{recorded(t, "write"), "Allow all edits for this session", ends},
		{recorded(t, "read"), "Allow Read(//home/me/data/**) for this session", ends},
		{recorded(t, "bash-rules"), `Always allow "npm test *" and "git push *"`, saved},
		{compound, `Always allow "npm test *", "git push *" and "make", and access to /data for this session`, saved + " " + ends},
	} {
		request := c.shown()
		if !slices.Equal(request.Options, []string{ring.Allow, ring.Deny, c.label}) || !slices.Equal(request.Lasts, []string{"", "", c.lasts}) {
			t.Fatalf("it offers %q, which last %q", request.Options, request.Lasts)
		}
		if got := asJSON(c.choosing(c.label).Updates); got != asJSON(c.Suggestions) {
			t.Errorf("%s returns %s", c.label, got)
		}
		if got := c.choosing(ring.Allow).Updates; got != nil {
			t.Errorf("a plain Allow returns %+v", got)
		}
	}
}

func TestAGrantForACommandLeavesTheModeAlone(t *testing.T) {
	h := recorded(t, "bash")
	if got := h.choosing(h.shown().Options[2]).Updates; len(got) != 1 || got[0].Type != "addDirectories" {
		t.Errorf("it returns %+v", got)
	}
}

func TestWhatCannotBeDescribedWholeIsNotOffered(t *testing.T) {
	rule := func(content string) string {
		return `{"type":"addRules","rules":[{"toolName":"Bash","ruleContent":"` + content + `"}],"behavior":"allow","destination":"session"}`
	}
	h := recorded(t, "write")
	for _, suggestion := range []string{
		`{"type":"setMode","mode":"bypassPermissions","destination":"session"}`,
		`{"type":"setMode","mode":"acceptEdits","destination":"elsewhere"}`,
		`{"type":"setMode","mode":"acceptEdits","destination":"session","addedLater":true}`,
		strings.Replace(rule("ls"), "addRules", "replaceRules", 1),
		strings.Replace(rule("ls"), "allow", "deny", 1),
		rule(strings.Repeat("x", ring.MaxDescription)),
		`null`,
	} {
		h.Suggestions = []json.RawMessage{json.RawMessage(suggestion)}
		if got := h.shown().Options; len(got) != 2 {
			t.Errorf("%.80s is offered as %q", suggestion, got[2:])
		}
	}
	long := strings.Repeat("x", ring.MaxOption)
	h.Suggestions = []json.RawMessage{json.RawMessage(rule(long))}
	if got := h.shown().Descriptions; !strings.Contains(got[2], long) {
		t.Errorf("a long rule is shown as %q", got)
	}
}

func TestAPlanIsMarkdownWithAChoiceOfMode(t *testing.T) {
	h := recorded(t, "plan")
	request := h.shown()
	if !request.Markdown || request.Message != "# Plan\n\n1. Do it\n" || request.Subject != "Go ahead with this plan?" {
		t.Fatalf("got %+v", request)
	}
	for i, mode := range map[int]string{0: "default", 2: "acceptEdits"} {
		if got := h.choosing(request.Options[i]); asJSON(got.Input) != asJSON(h.Input) || asJSON(got.Updates) != asJSON(setMode(mode)) {
			t.Errorf("%s gives %s", request.Options[i], asJSON(got))
		}
	}
	h.Input["allowedPrompts"] = json.RawMessage(`[{"tool":"Bash","prompt":"push"}]`)
	if request := h.shown(); !strings.Contains(strings.Join(request.Warnings, ""), "push") {
		t.Errorf("what comes with the plan is hidden: %+v", request)
	}
}
