package hook

import (
	"encoding/json"
	"fmt"
	"maps"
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

// A call is what a prompt would let happen, whichever client asks.
type call struct {
	// question is the heading, such as "Run this command?".
	question string
	// text is what will run, or else every argument with its name.
	text              string
	diff              diff.Diff
	isCommand, isPlan bool

	warnings []string
	// folder is where a command runs, and notes are what else is worth knowing.
	folder string
	notes  []string
	// purpose is in the model's own words.
	purpose string
	// doubt says why this may not be the whole of what will happen.
	doubt string

	// versions has the state in which each file that it changes was found.
	versions map[string]string
}

// A describer builds a call. Each argument is taken once, and none is left out:
// those that no one takes become warnings.
type describer struct {
	call
	rest arguments
	// project is the session's folder, and base the one in which a relative path starts.
	project, base string
}

func (e event) describer() *describer {
	return &describer{call: call{versions: map[string]string{}}, rest: maps.Clone(e.Input), project: e.Folder, base: e.Folder}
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

func (d *describer) note(text string) { d.notes = append(d.notes, literalLine(text)) }

func (d *describer) warn(text string) { d.warnings = append(d.warnings, literalLine(text)) }

func (d *describer) finish() call {
	for _, name := range slices.Sorted(maps.Keys(d.rest)) {
		d.warn("Also passes " + label(name) + ": " + compact(d.rest[name]))
	}
	return d.call
}

// show puts one argument alone in the box.
func (d *describer) show(action, name string) {
	d.text = d.take(name)
	d.question = action + sizeOf(d.text) + "?"
}

// command is for a shell tool, whose arguments the clients name alike.
func (d *describer) command() {
	d.show("Run this command", "command")
	d.isCommand = true
	d.folder = literalLine(withTilde(d.base))
	d.purpose = d.take("description")
	d.mention("timeout")
}

// anyTool shows every argument. Each line of a value has a margin, so that no value can pass for another.
func (d *describer) anyTool(tool string) {
	if tool != "" {
		d.question = "Allow " + literalLine(tool) + "?"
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
	d.text = strings.Join(append(flags, others...), "\n") // a long value must not push a flag out of sight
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

func literalLine(text string) string { return strings.ReplaceAll(ring.Literal(text), "\n", "<U+000A>") }
