package ring

import (
	"fmt"
	"slices"
	"strings"
)

// MaxRemarks is how many characters a request's warnings and context may have together.
const MaxRemarks = 10_000

// An Effect is what an option of a permission request does.
type Effect string

// The effects.
const (
	AllowsOnce Effect = "allow"    // the main button
	AllowsMore Effect = "grant"    // set apart, and takes a second press
	Denies     Effect = "deny"     // lets nothing run
	Defers     Effect = "terminal" // leaves the decision to the agent's own prompt
)

// A Choice is an option of a permission request, as a button.
type Choice struct {
	Effect Effect
	// Option is what goes back, and Label what the button says.
	Option, Label string
	Description   string
}

// IsPlan reports whether the request asks to approve a plan.
func (r Request) IsPlan() bool { return r.Decides() && r.Markdown }

// WaitsInTerminal reports whether the request only tells of a prompt that its terminal must answer.
func (r Request) WaitsInTerminal() bool { return r.Permission && !r.Decides() }

// Choices lists the buttons of a request that Decides, in the order of its options.
func (r Request) Choices() (choices []Choice) {
	if !r.Decides() {
		return nil
	}
	for i, option := range r.Options {
		c := Choice{Effect: AllowsMore, Option: option, Label: option}
		c.Description = strings.TrimSpace(at(r.Descriptions, i) + " " + at(r.Lasts, i))
		switch {
		case option == Deny:
			c.Effect = Denies
		case option == ToTerminal:
			c.Effect = Defers
		case i == r.plainAllow():
			c.Effect = AllowsOnce
		}
		if r.IsPlan() && option == Allow {
			c.Label = "Approve"
		} else if r.IsPlan() && option == Deny {
			c.Label = "Request changes"
		}
		choices = append(choices, c)
	}
	return choices
}

// plainAllow is the position of Allow, or else of the first option that allows and does not last, or -1.
func (r Request) plainAllow() int {
	first := -1
	for i, option := range slices.Backward(r.Options) {
		switch {
		case option == Deny || option == ToTerminal || at(r.Lasts, i) != "":
		case first < 0 || r.Options[first] != Allow:
			first = i
		}
	}
	return first
}

func at(texts []string, i int) string {
	if i < len(texts) {
		return texts[i]
	}
	return ""
}

func (r Request) isDiffAlone() bool { return r.Message == "" && !r.Diff.IsZero() }

func (r Request) checkRemarks() error {
	if anyLonger(MaxRemarks, strings.Join(r.Warnings, "\n")+r.Context) {
		return fmt.Errorf("warnings and context must have up to %d characters together", MaxRemarks)
	}
	if len(r.Lasts) > len(r.Options) || anyLonger(MaxOption, r.Lasts...) {
		return fmt.Errorf("lasts must be at most one per option, each up to %d characters", MaxOption)
	}
	return nil
}
