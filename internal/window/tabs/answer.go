package tabs

import (
	"fmt"
	"regexp"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// slashCommand is such as /compact, and no path.
var slashCommand = regexp.MustCompile(`^\s*/[a-z][\w:-]*(\s|$)`)

// Answer sends the active tab's draft.
func (m *Model) Answer(now time.Time) {
	t := m.active
	switch {
	case t.NeedsChoice() && (t.IsSingle() || t.Permission):
		t.remind(t.choiceReminder())
	case t.NeedsChoice() && t.confirmFrom.IsZero():
		t.confirmFrom = now.Add(GuardTime)
		t.remind("Nothing is picked. Pick any that apply, or answer again to send none.")
	case t.EndsTurn && slashCommand.MatchString(t.Text) && t.confirmFrom.IsZero():
		t.confirmFrom = now.Add(GuardTime)
		t.remind("Commands that start with / work only in the terminal. Answer again to send this as words.")
	case now.Before(t.confirmFrom): // a double press or click
	default:
		m.answer(t.Draft(), now)
	}
}

// Skip sends an empty answer, if the active tab offers that.
func (m *Model) Skip(now time.Time) {
	if m.active.OffersSkip() {
		m.finish(m.active, ring.Outcome{Status: ring.Answered}, now)
	}
}

// enter sends the draft, unless the keys before it suggest that another answer was meant.
func (m *Model) enter(now time.Time) {
	switch t := m.active; {
	case t.OnSkip():
		m.Skip(now)
	case t.textRefused:
		t.remind(t.noTextReminder())
	default:
		m.Answer(now)
	}
}

func (m *Model) answer(d ring.Draft, now time.Time) {
	t := m.active
	switch err := t.Check(d); {
	case err != nil:
		t.Problem = fmt.Sprintf("Not sent: %v.", err)
	case t.refusedEdit != "":
		t.Problem = "Not sent yet, because " + t.refusedEdit + " is missing. Answer again to send the reply without it."
		t.refusedEdit = ""
	default:
		m.finish(t, ring.Outcome{Status: ring.Answered, Draft: d}, now)
	}
}

func (t *Tab) choiceReminder() string {
	switch {
	case len(t.Options) == 0:
		return "Write a reply first."
	case t.OffersSkip():
		return "Pick an option, write an answer, or skip this question."
	case t.TakesText():
		return "Pick an option first, or type your own answer."
	}
	return "Pick an option first."
}

func (t *Tab) remind(text string) {
	t.Reminder = text
	t.Reminders++
}

// NeedsChoice reports whether nothing is entered in a tab that asks for something.
func (t *Tab) NeedsChoice() bool {
	return t.Draft().IsEmpty() && (t.Decides() || len(t.Options) > 0 && !t.IsNotice())
}

// OffersSkip reports whether the tab shows Skip. With text it does not, as the text would be lost.
func (t *Tab) OffersSkip() bool {
	return t.CanSkip() && ring.Draft{Text: t.Text, Files: t.Files}.IsEmpty()
}

// OnSkip reports whether the arrows have led to Skip.
func (t *Tab) OnSkip() bool { return t.Cursor > len(t.Options) }

// Action names what sending the draft will do.
func (t *Tab) Action() string {
	switch {
	case t.IsOver:
		return "Copy"
	case t.IsNotice() && !t.TakesText():
		return "Close"
	}
	return "Answer"
}
