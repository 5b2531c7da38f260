package hook

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const noteLead = "The user allowed this call in Ring, with this note:"

func (h handler) askPermission(ctx context.Context, w *waiter) (output, error) {
	request := h.permissionRequest()
	outcome := h.askOne(ctx, request)
	verdict := h.verdict(request, outcome)
	if verdict == nil || verdict.Behavior != "allow" {
		return output{Decision: verdict}, nil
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

func (h handler) permissionRequest() ring.Request {
	request := h.request(ring.Question{Title: "Allow " + literalLine(h.Tool) + "?", SelectionMode: ring.Single, AllowText: true})
	request.Permission = true
	request.Message, request.Diff = h.describe()
	subject := h.subject()
	if plan := h.plan(); plan != "" {
		subject = "Go ahead with this plan?"
		request.Message = plan
		request.Markdown = true
	}
	if h.Agent != "" {
		subject = "Subagent: " + cmp.Or(subject, request.Title)
		request.Message += "\n\n(Dismiss this tab to answer in the terminal.)"
	}
	request.Subject = ring.Shorten(subject, ring.MaxTitle)
	choices := h.choices()
	if h.isTooLong(request) {
		// Deny keeps its key, and the key for Allow does no harm.
		choices = []choice{{label: ring.ToTerminal}}
		request = withStartOnly(request, fmt.Sprintf("This is too long to show whole (%d characters), so only the terminal can allow it.", request.Length()))
	}
	for _, c := range slices.Insert(choices, 1, choice{label: ring.Deny}) {
		request.Options = append(request.Options, c.label)
		request.Descriptions = append(request.Descriptions, c.description)
	}
	return request
}

// plan is empty unless the call is a plan and nothing else. Anything more,
// such as permissions that come with it, must be shown literally.
func (e event) plan() string {
	for name := range e.Input {
		if name != "plan" && name != "planFilePath" {
			return ""
		}
	}
	plan, _ := e.Input.text("plan")
	if e.Tool != planTool || isBlank(plan) {
		return ""
	}
	return ring.Reveal(plan)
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
