package hook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

// longestPurpose is enough of the model's description, which changes nothing that runs.
const longestPurpose = 1000

// permissionRequest is the tab that decides a call.
func permissionRequest(e agent.Event, c agent.Call) ring.Request {
	if e.Subagent != "" {
		c.Question = "Subagent: " + c.Question
		c.Notes = append(slices.Clip(c.Notes), "Dismiss this tab to answer in the terminal")
	}
	request, shortfall := showing(c)
	request.Title, request.Subject = "Allow "+ring.LiteralLine(e.Tool)+"?", ring.Shorten(c.Question, ring.MaxTitle)
	request.SelectionMode, request.AllowText = ring.Single, true
	if doubt := cmp.Or(shortfall, c.Doubt); doubt != "" {
		request.Warnings = slices.Insert(request.Warnings, 0, doubt+", so only the terminal can allow it.")
		c.Choices = []agent.Choice{{Option: ring.ToTerminal}}
	}
	for _, choice := range slices.Insert(slices.Clip(c.Choices), 1, agent.Choice{Option: ring.Deny, Description: e.Client.DenyAlso}) {
		request.Options = append(request.Options, choice.Option)
		request.Descriptions = append(request.Descriptions, choice.Description)
		request.Lasts = append(request.Lasts, choice.Lasts)
	}
	return request
}

// blockRequest is the tab that tells of what only the terminal can answer.
func blockRequest(e agent.Event) ring.Request {
	c := e.Describe()
	c.Folder = "" // a command may have one of its own, which the event does not name
	if !c.IsCommand {
		c.Text = strings.TrimSpace(cmp.Or(e.Message, c.Question) + "\n" + c.Text)
	}
	request, shortfall := showing(c)
	if shortfall != "" {
		request.Warnings = []string{shortfall + ": the terminal has all of it."}
	}
	request.Title, request.Options = e.Client.Title+" asks in its terminal", []string{ring.OK}
	if e.MayRetry {
		request.Title = e.Client.Title + " has stopped with an error"
	}
	return request
}

// showing makes a call a request's content. If only its start fits, it says so.
func showing(c agent.Call) (request ring.Request, shortfall string) {
	request = ring.Request{Permission: true, Warnings: slices.Compact(slices.Clone(c.Warnings)), Diff: c.Diff, Context: contextOf(c)}
	request.Message = ring.Literal(c.Text)
	if c.IsPlan {
		request.Message, request.Markdown = ring.Reveal(c.Text), true
	}
	if isBlank(request.Message) && (c.Diff.IsZero() || request.Message != "") {
		request.Message = "(nothing)"
	}
	const ownWords = 200 // for a warning that may yet be added
	remarks := utf8.RuneCountInString(strings.Join(request.Warnings, "\n") + request.Context)
	if request.Length() > ring.MaxLength || remarks > ring.MaxRemarks-ownWords {
		shortfall = fmt.Sprintf("This is too long to show whole (%d characters)", request.Length()+remarks)
		request.Message = ring.Shorten(ring.Literal(request.Body()), ring.MaxMessage)
		request.Warnings, request.Diff, request.Context = nil, diff.Diff{}, ""
	}
	return request, shortfall
}

// contextOf has the model's words last and in quotes, so that they pass neither for Ring's nor for the folder.
func contextOf(c agent.Call) string {
	parts := slices.Clone(c.Notes)
	if c.Folder != "" {
		parts = slices.Insert(parts, 0, "In "+c.Folder)
	}
	if !isBlank(c.Purpose) {
		parts = append(parts, ring.Literal(strconv.Quote(ring.Shorten(c.Purpose, longestPurpose))))
	}
	return strings.Join(parts, " · ")
}

// verdict is nil if the terminal is left to decide.
func verdict(c agent.Call, request ring.Request, outcome ring.Outcome) *agent.Decision {
	chose := func(option string) bool {
		return slices.Contains(request.Options, option) && slices.Equal(outcome.Selected, []string{option})
	}
	switch {
	case outcome.Status != ring.Answered || outcome.IsEmpty():
		return nil
	case chose(ring.Deny) || len(outcome.Selected) == 0: // a note alone is no consent
		return agent.Deny(cmp.Or(after("The user denied this call in Ring, with this note:", outcome.Text), "The user denied this call in Ring."))
	}
	for _, choice := range c.Choices {
		if chose(choice.Option) {
			return &choice.Decision
		}
	}
	return nil
}
