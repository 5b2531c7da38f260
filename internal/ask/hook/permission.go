package hook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

const (
	noteLead = "The user allowed this call in Ring, with this note:"
	// longestPurpose is enough of the model's description, which changes nothing that runs.
	longestPurpose = 1000
)

func (h handler) askPermission(ctx context.Context, w *waiter, c call) (output, error) {
	if c.isStale() {
		c.doubt = "The file has changed since the agent asked"
	}
	request := h.permissionRequest(c)
	outcome := h.askOne(ctx, request)
	verdict := h.verdict(request, outcome)
	if verdict == nil || verdict.Behavior != "allow" {
		return output{Decision: verdict}, nil
	}
	if c.isStale() { // what was allowed is no longer what would happen
		return h.askPermission(ctx, w, c)
	}
	if !h.client.takesNoteAtOnce {
		return output{Decision: verdict}, w.leaveNote(outcome.Text)
	}
	reply := noteOutput(outcome.Text)
	reply.Decision = verdict
	return reply, nil
}

func noteOutput(note string) output {
	if isBlank(note) {
		return output{}
	}
	return output{Context: noteLead + "\n\n" + note}
}

func (h handler) permissionRequest(c call) ring.Request {
	request := h.request(ring.Question{Title: "Allow " + literalLine(h.Tool) + "?", SelectionMode: ring.Single, AllowText: true})
	if h.Agent != "" {
		c.question = "Subagent: " + c.question
		c.notes = append(slices.Clip(c.notes), "Dismiss this tab to answer in the terminal")
	}
	request.Subject = ring.Shorten(c.question, ring.MaxTitle)
	doubt := cmp.Or(c.showIn(&request), c.doubt)
	choices := h.choices()
	if doubt != "" {
		request.Warnings = slices.Insert(request.Warnings, 0, doubt+", so only the terminal can allow it.")
		choices = []choice{{label: ring.ToTerminal}}
	}
	for _, c := range slices.Insert(choices, 1, choice{label: ring.Deny, description: h.client.denyAlso}) {
		request.Options = append(request.Options, c.label)
		request.Descriptions = append(request.Descriptions, c.description)
		request.Lasts = append(request.Lasts, c.lasts)
	}
	return request
}

// showIn makes the call a request's content. If only its start fits, it says so.
func (c call) showIn(request *ring.Request) (shortfall string) {
	request.Permission = true
	request.Warnings = slices.Compact(slices.Clone(c.warnings))
	request.Message, request.Diff, request.Context = ring.Literal(c.text), c.diff, c.context()
	if c.isPlan {
		request.Message, request.Markdown = ring.Reveal(c.text), true
	}
	if isBlank(request.Message) && (c.diff.IsZero() || request.Message != "") {
		request.Message = "(nothing)"
	}
	const ownWords = 200 // for a warning that may yet be added
	remarks := utf8.RuneCountInString(strings.Join(request.Warnings, "\n") + request.Context)
	if request.Length() <= ring.MaxLength && remarks <= ring.MaxRemarks-ownWords {
		return ""
	}
	shortfall = fmt.Sprintf("This is too long to show whole (%d characters)", request.Length()+remarks)
	request.Message = ring.Shorten(ring.Literal(request.Body()), ring.MaxMessage)
	request.Warnings, request.Diff, request.Context = nil, diff.Diff{}, ""
	return shortfall
}

// context has the model's words last and in quotes, so that they pass neither for Ring's nor for the folder.
func (c call) context() string {
	parts := slices.Clone(c.notes)
	if c.folder != "" {
		parts = slices.Insert(parts, 0, "In "+c.folder)
	}
	if !isBlank(c.purpose) {
		parts = append(parts, ring.Literal(strconv.Quote(ring.Shorten(c.purpose, longestPurpose))))
	}
	return strings.Join(parts, " · ")
}

// verdict is nil if the terminal is left to decide.
func (h handler) verdict(request ring.Request, outcome ring.Outcome) *decision {
	chose := func(option string) bool {
		return slices.Contains(request.Options, option) && slices.Equal(outcome.Selected, []string{option})
	}
	switch {
	case outcome.Status != ring.Answered || outcome.IsEmpty():
		return nil
	case chose(ring.Deny) && isBlank(outcome.Text):
		return &decision{Behavior: "deny", Message: "The user denied this call in Ring."}
	case chose(ring.Deny) || len(outcome.Selected) == 0: // a note alone is no consent
		return &decision{Behavior: "deny", Message: "The user denied this call in Ring, with this note:\n\n" + outcome.Text}
	}
	for _, c := range h.choices() {
		if !chose(c.label) {
			continue
		}
		allowed := &decision{Behavior: "allow", Updates: c.updates}
		if h.Tool == planTool { // which ignores a bare allow
			allowed.Input = h.Input
		}
		return allowed
	}
	return nil
}
