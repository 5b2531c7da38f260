package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

// What is surely on screen without scrolling. Past that, blank space could hide a text's end.
const (
	visibleLines      = 5
	visibleCharacters = 300
)

// A Call is what a prompt would let happen, whichever client asks.
type Call struct {
	// Question is the heading, such as "Run this command?".
	Question string
	// Text is what will run, or else every argument with its name.
	Text              string
	Diff              diff.Diff
	IsCommand, IsPlan bool

	Warnings []string
	// Folder is where a command runs, and Notes are what else is worth knowing.
	Folder string
	Notes  []string
	// Purpose is in the model's own words.
	Purpose string
	// Doubt says why this may not be the whole of what will happen.
	Doubt string

	// Choices are the ways to allow it, the plain one first.
	Choices []Choice

	// Questions is set if the call only asks them. Answer takes a draft for each, and gives nil if all are empty.
	Questions []ring.Request
	Answer    func([]ring.Draft) *Decision

	// versions has the state in which each file that it changes was found.
	versions map[string]string
}

// A Choice is an option that allows a call. Lasts is empty unless it grants more than that.
type Choice struct {
	Option, Description, Lasts string
	Decision                   Decision
}

// A describer builds a Call. Each argument is taken once, and none is left out:
// those that no one takes become warnings.
type describer struct {
	Call
	rest arguments
	// project is the session's folder, and base the one in which a relative path starts.
	project, base string
}

// Describe reads the files that the call would change.
func (e Event) Describe() Call {
	d := &describer{rest: maps.Clone(e.input), project: cmp.Or(os.Getenv(e.Client.projectVariable), e.Folder), base: e.Folder}
	d.versions = map[string]string{}
	d.Choices = []Choice{{Option: ring.Allow, Decision: Decision{Behavior: allow}}}
	if e.Client.describe != nil {
		e.Client.describe(d, e)
	} else if d.has("command") {
		d.command()
	}
	for _, name := range slices.Sorted(maps.Keys(d.rest)) {
		d.warn("Also passes " + label(name) + ": " + compact(d.rest[name]))
	}
	return d.Call
}

// has reports whether all those arguments are text.
func (d *describer) has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return gjson.ParseBytes(d.rest[name]).Type != gjson.String })
}

// take leaves an argument that is not text.
func (d *describer) take(name string) (text string) {
	if d.has(name) && json.Unmarshal(d.rest[name], &text) == nil {
		delete(d.rest, name)
	}
	return text
}

// flag leaves an argument that is not true or false.
func (d *describer) flag(name string) bool {
	value := gjson.ParseBytes(d.rest[name])
	if value.IsBool() {
		delete(d.rest, name)
	}
	return value.Type == gjson.True
}

// mention takes arguments that hardly bear on the decision.
func (d *describer) mention(names ...string) {
	for _, name := range names {
		if value, ok := d.rest[name]; ok {
			d.note(name + ": " + compact(value))
			delete(d.rest, name)
		}
	}
}

func (d *describer) note(text string) { d.Notes = append(d.Notes, ring.LiteralLine(text)) }

func (d *describer) warn(text string) { d.Warnings = append(d.Warnings, ring.LiteralLine(text)) }

// show puts one argument alone in the box.
func (d *describer) show(action, name string) {
	d.Text = d.take(name)
	d.Question = action + sizeOf(d.Text) + "?"
}

// command is for a shell tool, whose arguments the clients name alike.
func (d *describer) command() {
	d.show("Run this command", "command")
	d.IsCommand = true
	d.Folder = ring.LiteralLine(WithTilde(d.base))
	d.Purpose = d.take("description")
	d.mention("timeout")
}

// anyTool shows every argument. Each line of a value has a margin, so that no value can pass for another.
func (d *describer) anyTool(tool string) {
	if tool != "" {
		d.Question = "Allow " + ring.LiteralLine(tool) + "?"
	}
	var flags, others []string
	for _, name := range slices.Sorted(maps.Keys(d.rest)) {
		if !d.has(name) {
			if value := compact(d.rest[name]); strings.ContainsAny(value, "[{") {
				others = append(others, label(name)+": "+value)
			} else {
				flags = append(flags, label(name)+": "+value)
			}
			continue
		}
		switch text := d.take(name); {
		case strings.Contains(text, "\n") || sizeOf(text) != "":
			others = append(others, label(name)+sizeOf(text)+":\n"+margin("│ ", text))
		case text == "" || text != strings.TrimSpace(text):
			others = append(others, label(name)+": "+strconv.Quote(text))
		default:
			others = append(others, label(name)+": "+text)
		}
	}
	d.Text = strings.Join(append(flags, others...), "\n") // a long value must not push a flag out of sight
	d.rest = nil
}

// sizeOf is empty for a text that is seen whole at a glance.
func sizeOf(text string) string {
	lines, characters := strings.Count(text, "\n")+1, utf8.RuneCountInString(text)
	switch {
	case lines > visibleLines:
		return fmt.Sprintf(" (%d lines)", lines)
	case characters > visibleCharacters:
		return fmt.Sprintf(" (%d characters)", characters)
	}
	return ""
}

func label(name string) string {
	isNotWord := func(r rune) bool { return r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if name == "" || strings.ContainsFunc(name, isNotWord) {
		return strconv.Quote(name)
	}
	return name
}

// compact is a value's JSON without white space, with its digits and keys as sent.
func compact(value json.RawMessage) string { return gjson.GetBytes(value, "@ugly").Raw }

func margin(prefix, text string) string { return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) }
