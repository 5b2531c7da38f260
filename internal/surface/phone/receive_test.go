package phone

import (
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
)

func TestARefusedAnswerStaysRefusedHoweverManyNotesFollow(t *testing.T) {
	onRig(t, func(r *rig) {
		prompt := opened("a", "")
		r.start(prompt)
		ticket := r.look()
		unable := prompt
		unable.Request.Options = nil
		r.set(func() { r.open["a"] = unable }) // the daemon fails once
		refused := r.answer(ticket, "Allow")
		r.set(func() { r.open["a"] = prompt })
		for range keptSeen {
			r.say(note{})
		}
		r.start()
		r.deliver(refused)
		r.want("outcomes", r.outcomes, "[]")
	})
}

func TestAPromptThatTheServerDoesNotCarryCannotBeAllowed(t *testing.T) {
	onRig(t, func(r *rig) {
		prompt := opened("a", "")
		prompt.Request.Permission = true
		prompt.Request.Message = strings.Repeat("echo hello; ", 400)
		r.paired.AllowPrompts = true
		r.largestFile = 0
		r.start(prompt)
		ticket := r.look()
		r.say(note{Want: ticket})
		r.want("options", r.lastList().Rings[0].Body.Options, []option{{Value: ring.Deny, Label: ring.Deny, Effect: ring.Denies}})
		r.answer(ticket, "Allow")
		r.want("outcomes", r.outcomes, "[]")

		r.set(func() { r.largestFile = ntfy.MaxAttachment })
		r.say(note{Want: ticket})
		r.answer(ticket, "Allow")
		r.want("outcomes", r.outcomes, "[a: Selected: Allow]")
	})
}
