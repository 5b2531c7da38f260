package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

// alwaysVisible is how many bytes of a value are surely on screen without scrolling.
const alwaysVisible = 300

// A field is one argument of a tool call, as the user reads it.
type field struct {
	place int
	text  string
}

// The places of fields. What changes the meaning of a call comes before the
// call, and the model's own description of it comes last, where it hides nothing.
const (
	heading = iota
	target
	flag
	body
	other
	description
)

// describe shows every argument of a tool call, known or not, as text or in a
// diff. Each line of a value starts with a margin, so that no value can pass
// for another field.
func (e event) describe() (string, diff.Diff) {
	var fields []field
	change := e.change()
	for _, name := range slices.Sorted(maps.Keys(e.Input)) {
		if !slices.Contains(change.shows, name) {
			fields = append(fields, e.field(name))
		}
	}
	if change.remark != "" {
		fields = append(fields, field{body, change.remark})
	}
	if e.Message != "" {
		fields = append(fields, field{heading, e.Message})
	}
	if len(e.Input) == 0 && e.Message == "" {
		fields = append(fields, field{other, "(no arguments)"})
	}
	if e.Folder != "" && (!isFileTool(e.Tool) || !filepath.IsAbs(e.file())) {
		fields = append(fields, field{other, "(in " + literalLine(e.Folder) + ")"})
	}
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(a.place, b.place) })
	lines := make([]string, len(fields))
	for i, f := range fields {
		lines[i] = f.text
	}
	return cmp.Or(ring.Literal(strings.Join(lines, "\n")), "(a patch)"), change.diff
}

func (e event) field(name string) field {
	label := name
	if name == "" || strings.ContainsFunc(name, isNotWord) {
		label = strconv.Quote(name)
	}
	text, isText := e.Input.text(name)
	if !isText {
		return structured(label, e.Input[name])
	}
	isLine := !strings.Contains(text, "\n")
	switch {
	case isShell(e.Tool) && name == "command" && isLine && len(text) <= alwaysVisible:
		return field{body, "$ " + text}
	case isShell(e.Tool) && name == "command", e.Tool == "NotebookEdit" && name == "new_source":
		return field{body, block(label, text)}
	}
	f := field{other, label + ": " + text}
	if !isLine {
		f.text = block(label, text)
	} else if text == "" || text != strings.TrimSpace(text) {
		f.text = label + ": " + strconv.Quote(text)
	}
	switch name {
	case "file_path", "filePath", "notebook_path", "url":
		f.place = target
	case "description":
		f.place = description
	}
	return f
}

// structured shows a value that is not text, with its digits and keys as sent.
func structured(label string, value json.RawMessage) field {
	text := label + ": " + gjson.GetBytes(value, "@ugly").Raw // without white space
	if bytes.ContainsAny(value, "[{") {
		return field{other, text}
	}
	return field{flag, text}
}

// block gives a value's size, since blank space could push its end out of sight.
func block(label, text string) string {
	if n := strings.Count(text, "\n") + 1; n > 1 {
		label = fmt.Sprintf("%s, %d lines", label, n)
	}
	if len(text) > alwaysVisible {
		label = fmt.Sprintf("%s, %d characters", label, utf8.RuneCountInString(text))
	}
	return label + ":\n" + margin("│ ", text)
}

func margin(prefix, text string) string { return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) }

func isNotWord(r rune) bool {
	return r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

func literalLine(text string) string { return strings.ReplaceAll(ring.Literal(text), "\n", "<U+000A>") }

// isTooLong reports whether a prompt cannot be shown whole. Labels and margins
// may take its request past the limit on one argument.
func (e event) isTooLong(request ring.Request) bool {
	for name := range e.Input {
		if text, _ := e.Input.text(name); utf8.RuneCountInString(text) > ring.MaxDetails {
			return true
		}
	}
	return request.Length() > ring.MaxLength
}

// withStartOnly cuts a request down, and says why.
func withStartOnly(request ring.Request, why string) ring.Request {
	request.Message = ring.Shorten(why+"\n\n"+ring.Literal(request.Body()), ring.MaxMessage)
	request.Diff = diff.Diff{}
	return request
}
