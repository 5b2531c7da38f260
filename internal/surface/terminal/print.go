package terminal

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Ring is an open ring as a terminal knows it.
type Ring struct {
	ID string
	ring.Request
	ring.State

	terminal  string // the name of the one that asked
	why       string // it closed, or empty while it is open
	skipped   bool
	announced bool
	answered  bool // here
}

// MarshalJSON gives what `list --json` prints.
func (r *Ring) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		ID         string            `json:"id"`
		Asked      time.Time         `json:"asked"`
		Origin     ring.Origin       `json:"origin"`
		Terminal   string            `json:"terminal,omitempty"`
		Title      string            `json:"title"`
		Message    string            `json:"message"`
		Details    string            `json:"details,omitempty"`
		Diff       string            `json:"diff,omitempty"`
		Warnings   []string          `json:"warnings,omitempty"`
		Context    string            `json:"context,omitempty"`
		Attached   []ring.Attachment `json:"attachments,omitempty"`
		Options    []string          `json:"options"`
		Single     bool              `json:"single"`
		TakesText  bool              `json:"takesText"`
		Permission bool              `json:"permission"`
		Awaited    bool              `json:"awaited"`
	}{
		r.ID, r.Created, r.Origin.Portable(), r.terminal, r.Heading(), r.Message, r.Details, r.Diff.String(), r.Warnings, r.Context, r.Attached(),
		append([]string{}, r.Options...), r.IsSingle(), r.TakesText(), r.Permission, !r.Cancelled && !r.Unawaited,
	})
}

// Line is the ring in a list.
func (r *Ring) Line(now time.Time) string {
	return fmt.Sprintf("%s  %s  (%s)", ring.RevealLine(r.ID), ring.RevealLine(r.Heading()), r.about(now))
}

// about says who asked and when.
func (r *Ring) about(now time.Time) string {
	age, _ := ring.Age(r.Created, now)
	countdown, _ := r.Countdown.Words(now)
	parts := slices.Concat([]string{r.Origin.Host}, r.Origin.Names(r.terminal), []string{age, countdown})
	if r.Cancelled {
		parts = append(parts, "the agent has stopped waiting")
	} else if r.Unawaited {
		parts = append(parts, "no agent is waiting")
	}
	return ring.RevealLine(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", "))
}

// page is the whole ring. The agent's message has a margin, so that none of it
// can pass for an option or for Ring's own words.
func (r *Ring) page(now time.Time) string {
	var out strings.Builder
	fmt.Fprintf(&out, "\nRing: %s\n(%s)\n", r.safeLine(r.Heading()), r.about(now))
	if r.Origin.Prompt != "" {
		fmt.Fprintf(&out, "You asked: %s\n", r.safeLine(r.Origin.Prompt))
	}
	// Warnings and context have margins of their own, which no line of a command can take.
	quote := func(margin, text string) {
		for line := range strings.Lines(r.safe(text)) {
			fmt.Fprintln(&out, strings.TrimRight(margin+line, " \n"))
		}
	}
	body := r.Request
	body.Warnings, body.Context = nil, ""
	quote("! ", strings.Join(r.Warnings, "\n"))
	quote("> ", body.Body())
	quote(": ", r.Context)
	for _, a := range r.Attached() {
		fmt.Fprintf(&out, "Attached, and shown only in the window: %s\n", r.safeLine(a.String()))
	}
	for _, o := range r.offers() {
		fmt.Fprintf(&out, "  %s %s\n", o.key, r.safeLine(o.Label))
		if o.Description != "" {
			fmt.Fprintf(&out, "      %s\n", r.safeLine(o.Description))
		}
	}
	if notice := r.WaitNotice(r.Request); notice != "" {
		fmt.Fprintln(&out, notice)
	}
	fmt.Fprintln(&out, r.help())
	return out.String()
}

// An offer is an option with what to type for it.
type offer struct {
	key string
	ring.Choice
}

// offers is empty for a notice of a prompt, whose OK could pass for consent.
func (r *Ring) offers() (offers []offer) {
	for i, c := range r.Choices() {
		word := map[ring.Effect]string{ring.AllowsOnce: allowWord, ring.Denies: denyWord, ring.Defers: terminalWord}[c.Effect]
		offers = append(offers, offer{cmp.Or(word, fmt.Sprint(allowWord, " ", i+1)) + ":", c})
	}
	if r.Permission {
		return offers
	}
	for i, option := range r.Options {
		offers = append(offers, offer{fmt.Sprint(i+1, "."), ring.Choice{Option: option, Label: option}})
		if i < len(r.Descriptions) {
			offers[i].Description = r.Descriptions[i]
		}
	}
	return offers
}

// decisions names the words that a prompt takes.
func (r *Ring) decisions() string {
	if !slices.ContainsFunc(r.Choices(), func(c ring.Choice) bool { return c.Effect == ring.AllowsOnce || c.Effect == ring.AllowsMore }) {
		return terminalWord + " or " + denyWord
	}
	return allowWord + " or " + denyWord
}

func (r *Ring) help() string {
	var how string
	switch {
	case r.Decides():
		how = "Type " + r.decisions() + "."
	case r.WaitsInTerminal():
		how = "Only the agent's own terminal can answer this."
	case r.IsNotice():
		how = "Type 1 to close it."
	case len(r.Options) == 0:
		how = "Type a reply, or " + emptyWord + " to send none."
	case r.IsSingle():
		how = "Type a number."
	default:
		how = "Type one or more numbers, or " + emptyWord + " for none."
	}
	if len(r.offers()) > 0 && r.TakesText() {
		how += " Add a note after a " + noteMark
		if !r.Permission {
			how += ", or type your own answer"
		}
		how += "."
	}
	if r.CanSkip() && r.IsSingle() {
		how += " " + emptyWord + " skips the question."
	}
	return how + " " + dismissWord + " dismisses it, and Enter alone leaves it open."
}

func (r *Ring) safe(text string) string {
	if r.Permission {
		return ring.Literal(text)
	}
	return ring.Reveal(ring.StripColors(text))
}

func (r *Ring) safeLine(text string) string { return ring.RevealLine(r.safe(text)) }
