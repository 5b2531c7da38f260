package hook

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func (h handler) choosing(option string) *decision {
	return h.verdict(h.permissionRequest(), ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Selected: []string{option}}})
}

func TestEachSuggestionIsOfferedAndReturnedAsItCame(t *testing.T) {
	for name, want := range map[string][]string{
		"bash":       {"Allow this, and access to /home/me/shop-api for this session", "Allow this, and all edits for this session"},
		"read":       {"Allow this, and Read(//home/me/data/**) for this session"},
		"bash-rules": {"Allow this, and Bash(npm test *) and Bash(git push *) from now on"},
	} {
		h := recorded(t, name)
		if got := h.permissionRequest().Options; !slices.Equal(got, append([]string{"Allow", "Deny"}, want...)) {
			t.Fatalf("%s offers %q", name, got)
		}
		for i, option := range want {
			if got := asJSON(h.choosing(option).Updates); got != asJSON(h.Suggestions[i:i+1]) {
				t.Errorf("%s returns %s", option, got)
			}
		}
		if got := h.choosing(ring.Allow).Updates; got != nil {
			t.Errorf("a plain Allow returns %+v", got)
		}
	}
	if where := recorded(t, "bash-rules").permissionRequest().Descriptions[2]; !strings.Contains(where, ".claude/settings.local.json") {
		t.Errorf("the rules are said to go to %q", where)
	}
}

func TestWhatCannotBeDescribedWholeIsNotOffered(t *testing.T) {
	rule := func(content string) string {
		return `{"type":"addRules","rules":[{"toolName":"Bash","ruleContent":"` + content + `"}],"behavior":"allow","destination":"session"}`
	}
	h := recorded(t, "bash")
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
		if got := h.permissionRequest().Options; len(got) != 2 {
			t.Errorf("%.80s is offered as %q", suggestion, got[2:])
		}
	}
	long := strings.Repeat("x", ring.MaxOption)
	h.Suggestions = []json.RawMessage{json.RawMessage(rule(long))}
	if got := h.permissionRequest().Descriptions; !strings.Contains(got[2], "Bash("+long+")") {
		t.Errorf("a long rule is shown as %q", got)
	}
}

func TestAPlanIsMarkdownWithAChoiceOfMode(t *testing.T) {
	h := recorded(t, "plan")
	request := h.permissionRequest()
	if !request.Markdown || request.Message != "# Plan\n\n1. Do it\n" || request.Subject != "Go ahead with this plan?" {
		t.Fatalf("got %+v", request)
	}
	for i, mode := range map[int]string{0: "default", 2: "acceptEdits"} {
		if got := h.choosing(request.Options[i]); asJSON(got.Input) != asJSON(h.Input) || asJSON(got.Updates) != asJSON(setMode(mode)) {
			t.Errorf("%s gives %s", request.Options[i], asJSON(got))
		}
	}
	h.Input["allowedPrompts"] = json.RawMessage(`[{"tool":"Bash","prompt":"push"}]`)
	if request := h.permissionRequest(); request.Markdown || !strings.Contains(request.Message, "push") {
		t.Errorf("what comes with the plan is hidden: %+v", request)
	}
}
