package ring

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Options with a meaning of their own.
const (
	// Allow starts each option of a permission request that lets its call run.
	Allow = "Allow"
	// ToTerminal leaves a permission request to the agent's own prompt.
	ToTerminal = "Answer in the terminal"
	// Deny is the one option of a permission request that lets nothing run.
	Deny = "Deny"
	// OK, as the only option, makes a ring a notice.
	OK = "OK"
)

// ErrLate means that a ring had ended before the answer came.
var ErrLate = errors.New("the ring is no longer open")

// TakesText reports whether the answer may hold text.
func (r Request) TakesText() bool { return r.AllowText || r.AcceptText || len(r.Options) == 0 }

// IsNotice reports whether there is nothing to decide, only something to read.
func (r Request) IsNotice() bool { return slices.Equal(r.Options, []string{OK}) && !r.needsAnswer() }

// CanSkip reports whether the person is offered to skip the question.
func (r Request) CanSkip() bool { return r.Skippable && !r.Permission }

// Decides is false for a permission request that only tells of a prompt in the terminal.
func (r Request) Decides() bool { return r.Permission && !slices.Equal(r.Options, []string{OK}) }

// Allows reports whether picking the option lets something run.
func (r Request) Allows(option string) bool { return r.Decides() && option != Deny }

func (r Request) needsAnswer() bool {
	return r.Decides() || r.IsSingle() && len(r.Options) > 0 && !r.Skippable
}

// Check says why d cannot be the answer to r, or returns nil if it can.
func (r Request) Check(d Draft) error {
	unpicked := slices.Clone(r.Options)
	for _, name := range d.Selected {
		i := slices.Index(unpicked, name)
		switch {
		case i >= 0:
			unpicked = slices.Delete(unpicked, i, i+1)
		case slices.Contains(r.Options, name):
			return fmt.Errorf("%q is picked twice: pick it once", name)
		default:
			return fmt.Errorf("%q is not an option: %s", Shorten(name, MaxOption), r.howToAnswer())
		}
	}
	length := utf8.RuneCountInString(d.Text)
	switch {
	case r.IsSingle() && len(d.Selected) > 1:
		return fmt.Errorf("%d options are picked, but this question takes one: %s", len(d.Selected), r.howToAnswer())
	case !r.TakesText() && strings.TrimSpace(d.Text) != "":
		return fmt.Errorf("this question takes no text: %s", r.howToAnswer())
	case length > MaxReply:
		return fmt.Errorf("the reply has %d characters, but the limit is %d: save it to a file and send the path", length, MaxReply)
	case r.needsAnswer() && d.IsEmpty():
		return fmt.Errorf("the answer is empty, but this question needs one: %s", r.howToAnswer())
	}
	return r.CheckFiles(len(d.Files))
}

func (r Request) howToAnswer() string {
	if len(r.Options) == 0 {
		return "write a reply"
	}
	how := fmt.Sprintf("pick from %q", r.Options)
	if r.IsSingle() {
		how = fmt.Sprintf("pick one of %q", r.Options)
	}
	if r.TakesText() {
		how += ", or write a reply"
	}
	return how
}
