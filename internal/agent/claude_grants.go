package agent

import (
	"encoding/json"
	"slices"
	"strconv"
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

// planChoices send the input back, since a plan ignores a bare allow.
func planChoices(e Event) []Choice {
	each := Choice{Option: ring.Allow, Description: "After Approve, each edit still asks.", Decision: Decision{Behavior: allow, Updates: setMode("default")}}
	all, _ := grantOf(setMode("acceptEdits"))
	all.Option = "Approve, and allow all edits for this session"
	each.Decision.Input, all.Decision.Input = e.input, e.input
	return []Choice{each, all}
}

// claudeGrant is the terminal's "don't ask again", or nothing.
func claudeGrant(e Event) []Choice {
	var known []suggestion
	for _, raw := range e.fields["permission_suggestions"].Array() {
		var s suggestion
		decoder := json.NewDecoder(strings.NewReader(raw.Raw))
		decoder.DisallowUnknownFields()
		if decoder.Decode(&s) != nil || len(s.allows()) == 0 || s.lasts() == "" {
			continue
		}
		if _, isCommand := e.input["command"]; !isCommand || s.Type != "setMode" { // as in the terminal's own choice
			known = append(known, s)
		}
	}
	if grant, fits := grantOf(known); fits {
		return []Choice{grant}
	}
	return nil
}

func setMode(mode string) []suggestion {
	return []suggestion{{Type: "setMode", Mode: mode, Destination: "session"}}
}

// grantOf makes one choice of the suggestions, as Claude Code does, if it can be described whole.
func grantOf(updates []suggestion) (c Choice, fits bool) {
	var always, session, lasts []string
	for _, s := range updates {
		if s.Destination == "session" {
			session = append(session, s.allows()...)
		} else {
			always = append(always, s.allows()...)
		}
		if s.Type == "setMode" {
			c.Description = "File edits and common file commands run without a prompt."
		}
		if !slices.Contains(lasts, s.lasts()) {
			lasts = append(lasts, s.lasts())
		}
	}
	forSession := list(session) + " for this session"
	c.Option = "Always allow " + list(always)
	if always == nil {
		c.Option = "Allow " + forSession
	} else if session != nil {
		c.Option += ", and " + forSession
	}
	c.Option, c.Lasts, c.Decision = ring.LiteralLine(c.Option), strings.Join(lasts, " "), Decision{Behavior: allow, Updates: updates}
	if utf8.RuneCountInString(c.Option) > ring.MaxOption {
		c.Option, c.Description = "Allow this, and all of the following", strings.TrimSpace(c.Option+". "+c.Description)
	}
	return c, len(updates) > 0 && utf8.RuneCountInString(c.Description) <= ring.MaxDescription && len(c.Lasts) <= ring.MaxOption
}

func list(parts []string) string {
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}

// allows is empty for anything but the ways of allowing that Ring knows.
func (s suggestion) allows() (parts []string) {
	switch {
	case s.Type == "addRules" && s.Behavior == "allow":
		for _, r := range s.Rules {
			parts = append(parts, r.String())
		}
	case s.Type == "addDirectories":
		for _, folder := range s.Directories {
			parts = append(parts, "access to "+WithTilde(folder))
		}
	case s.Type == "setMode" && s.Mode == "acceptEdits":
		parts = append(parts, "all edits")
	}
	return parts
}

// lasts is empty for a destination that Ring does not know.
func (s suggestion) lasts() string {
	return map[string]string{
		"session":         "Ends with the session.",
		"localSettings":   "Saved in this project's .claude/settings.local.json.",
		"projectSettings": "Saved in this project's .claude/settings.json, which others may share.",
		"userSettings":    "Saved in your own settings.json, for every project.",
	}[s.Destination]
}

// String quotes a command, and words any other rule as a settings file does.
func (r rule) String() string {
	switch {
	case r.Content == "":
		return "every use of " + r.Tool
	case r.Tool == "Bash":
		return strconv.Quote(r.Content)
	}
	return r.Tool + "(" + r.Content + ")"
}
