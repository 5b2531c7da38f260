package history

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// String formats the entry for a terminal. The message is shortened; an answer
// or a draft never is.
func (e Entry) String() string {
	heading := slices.Concat([]string{e.Ended.Local().Format("2006-01-02 15:04"), e.statusAndSurface()}, e.originNames(), []string{e.ShortID()})
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n  %s\n", ring.RevealLine(strings.Join(heading, " · ")), ring.RevealLine(e.Title))
	if e.Message != "" {
		fmt.Fprintf(&out, "  %s\n", ring.RevealLine(ring.Shorten(e.Message, 100)))
	}
	entered := func(label string, draft *ring.Draft) {
		if draft != nil {
			fmt.Fprintf(&out, "  %s: %s\n", label, strings.ReplaceAll(ring.Reveal(draft.String()), "\n", "\n    "))
		}
	}
	entered("Answer", e.Answer)
	entered("Unsent draft", e.Draft)
	return out.String()
}

func (e Entry) statusAndSurface() string {
	if e.Surface == "" {
		return string(e.Status)
	}
	return fmt.Sprintf("%s (%s)", e.Status, e.Surface)
}

func (e Entry) originNames() []string {
	return slices.DeleteFunc([]string{e.Origin.Host, e.Origin.Project, e.Origin.Branch, e.Origin.Client}, func(part string) bool { return part == "" })
}

// Whole formats all of the entry for a terminal.
func (e Entry) Whole() string {
	const layout = "2006-01-02 15:04:05"
	var out strings.Builder
	field := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&out, "%-9s%s\n", label+":", ring.RevealLine(text))
		}
	}
	// Every line is indented, so that no text can pass for a section of its own.
	section := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&out, "\n%s:\n  %s\n", label, strings.ReplaceAll(ring.Reveal(text), "\n", "\n  "))
		}
	}
	field("Title", e.Title)
	field("Id", e.ID)
	field("From", strings.Join(e.originNames(), " · "))
	if !e.Asked.IsZero() {
		field("Asked", e.Asked.Local().Format(layout))
	}
	field("Ended", e.Ended.Local().Format(layout))
	field("Status", e.statusAndSurface())
	section("Message", e.Message)
	section("Details", e.Details)
	var options []string
	for i, option := range e.Options {
		options = append(options, fmt.Sprintf("%d. %s", i+1, ring.RevealLine(option)))
	}
	section("Options", strings.Join(options, "\n"))
	if e.Answer != nil {
		section("Answer", e.Answer.String())
	}
	if e.Draft != nil {
		section("Unsent draft", e.Draft.String())
	}
	return out.String()
}
