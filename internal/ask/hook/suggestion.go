package hook

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A suggestion is a change of permissions that Claude Code offers with a prompt.
type suggestion struct {
	Type        string   `json:"type"`
	Rules       []rule   `json:"rules,omitempty"`
	Behavior    string   `json:"behavior,omitempty"`
	Directories []string `json:"directories,omitempty"`
	Mode        string   `json:"mode,omitempty"`
	Destination string   `json:"destination"`
}

type rule struct {
	Tool    string `json:"toolName"`
	Content string `json:"ruleContent,omitempty"`
}

// A choice is an option that allows a call, and what else it changes.
type choice struct {
	label, description string
	updates            []suggestion
}

// choices lists the ways to allow the call, the plain one first.
func (e event) choices() []choice {
	if e.Tool == planTool {
		return []choice{
			{ring.Allow, "Approve each edit yourself.", setMode("default")},
			{ring.Allow + " this, and all edits for this session", acceptedEdits, setMode("acceptEdits")},
		}
	}
	choices := []choice{{label: ring.Allow}}
	for _, raw := range e.Suggestions {
		c, ok := readSuggestion(raw)
		isTaken := slices.ContainsFunc(choices, func(other choice) bool { return other.label == c.label })
		if ok && !isTaken && len(choices) < ring.MaxOptions-1 {
			choices = append(choices, c)
		}
	}
	return choices
}

const acceptedEdits = "File edits and common file commands run without a prompt."

func setMode(mode string) []suggestion {
	return []suggestion{{Type: "setMode", Mode: mode, Destination: "session"}}
}

// readSuggestion refuses one that it cannot describe whole.
func readSuggestion(raw json.RawMessage) (choice, bool) {
	var s suggestion
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&s) != nil {
		return choice{}, false
	}
	what, detail := s.effect()
	duration, where := s.lifetime()
	c := choice{ring.Allow + " this, and " + what + " " + duration, strings.TrimSpace(detail + " " + where), []suggestion{s}}
	if utf8.RuneCountInString(c.label) > ring.MaxOption {
		c.label = ring.Allow + " this, and " + duration + ":"
		c.description = strings.TrimSpace(what + ". " + c.description)
	}
	return c, what != "" && duration != "" && utf8.RuneCountInString(c.description) <= ring.MaxDescription
}

// effect is empty for anything but the ways of allowing that Ring knows.
func (s suggestion) effect() (what, detail string) {
	switch {
	case s.Type == "addRules" && s.Behavior == "allow" && len(s.Rules) > 0:
		rules := make([]string, len(s.Rules))
		for i, r := range s.Rules {
			rules[i] = r.String()
		}
		return literalLine(strings.Join(rules, " and ")), ""
	case s.Type == "addDirectories" && len(s.Directories) > 0:
		return "access to " + literalLine(strings.Join(s.Directories, " and ")), ""
	case s.Type == "setMode" && s.Mode == "acceptEdits":
		return "all edits", acceptedEdits
	}
	return "", ""
}

// lifetime is empty for a destination that Ring does not know.
func (s suggestion) lifetime() (duration, where string) {
	switch s.Destination {
	case "session":
		return "for this session", ""
	case "localSettings":
		return "from now on", "Saved in this project's .claude/settings.local.json."
	case "projectSettings":
		return "from now on", "Saved in this project's .claude/settings.json, which others may share."
	case "userSettings":
		return "from now on", "Saved in your own settings.json, for every project."
	}
	return "", ""
}

// String words the rule as a settings file does.
func (r rule) String() string {
	if r.Content == "" {
		return "every use of " + r.Tool
	}
	return r.Tool + "(" + r.Content + ")"
}
