package ring

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestAPublicPromptIsOnlyItsToolAndAllowOrDeny(t *testing.T) {
	const rule = "Allow this, and Bash(secret *) from now on"
	for title, want := range map[string]string{
		"Allow Bash?":          "Allow Bash?",
		"Allow mcp__db__drop?": "Allow mcp__db__drop?",
		"Allow cat secret?":    "A prompt needs an answer",
		"Allow /secret?":       "A prompt needs an answer",
		"secret":               "A prompt needs an answer",
	} {
		request := Request{
			Question:   Question{Title: title, Message: "secret", Details: "secret", Options: []string{Allow, Deny, rule, "Trust secret"}},
			Permission: true, Subject: "secret", Descriptions: []string{"", "", "secret"},
		}
		public := request.Public()
		stored, _ := json.Marshal(public)
		if public.Title != want || !slices.Equal(public.Options, []string{Allow, Deny}) || strings.Contains(string(stored), "secret") {
			t.Errorf("%q became %s", title, stored)
		}
		if got := request.PublicDraft(Draft{Selected: []string{rule}, Text: "be quick"}).String(); got != "Selected: Allow | Note: be quick" {
			t.Errorf("the answer became %q", got)
		}
	}
}
