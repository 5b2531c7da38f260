package tabs

import (
	"fmt"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// Answer acts on a click that sends the active tab's draft.
func (m *Model) Answer(now time.Time) {
	if !m.Guarded(now) {
		m.answer(now)
	}
}

// Skip acts on a click that sends an empty answer.
func (m *Model) Skip(now time.Time) {
	if !m.Guarded(now) && m.active.OffersSkip() {
		m.skip(now)
	}
}

func (m *Model) skip(now time.Time) {
	clear(m.active.picks)
	m.active.cursorPicks = false
	m.finish(m.active, ring.Answered, now)
}

// enter sends the draft, unless the keys before it suggest that another answer was meant.
func (m *Model) enter(now time.Time) {
	t := m.active
	onOtherOption := 0 <= t.Cursor && t.Cursor < len(t.Options) && !t.IsSelected(t.Cursor)
	switch {
	case t.OnSkip():
		m.skip(now)
	case t.textRefused:
		t.remind(t.noTextReminder())
	case t.Allowing() && onOtherOption:
		t.remind(fmt.Sprintf("Not sent, because the outlined option is not the picked one. Press Space to pick it, or go back to option %d.", t.allowingNumber()))
	default:
		m.answer(now)
	}
}

func (m *Model) answer(now time.Time) {
	t := m.active
	err := t.Check(t.Draft())
	switch {
	case t.NeedsChoice() && (t.IsSingle() || t.Permission):
		t.remind(t.choiceReminder())
	case err != nil:
		t.Problem = fmt.Sprintf("Not sent: %v.", err)
	case t.NeedsChoice() && t.emptyFrom.IsZero():
		t.emptyFrom = now.Add(GuardTime)
		t.remind("Nothing is picked. Pick any that apply, or answer again to send none.")
	case now.Before(t.emptyFrom): // a double press or click
	case t.refusedEdit != "":
		t.Problem = "Not sent yet, because " + t.refusedEdit + " is missing. Answer again to send the reply without it."
		t.refusedEdit = ""
	default:
		m.finish(t, ring.Answered, now)
	}
}

func (t *Tab) choiceReminder() string {
	switch {
	case len(t.Options) == 0:
		return "Write a reply first."
	case t.OffersSkip():
		return "Pick an option, write an answer, or skip this question."
	case t.TakesText() && !t.Permission:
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
	if number := t.allowingNumber(); number > 0 {
		// A longer label would widen the button over the place where Dismiss was.
		short := fmt.Sprintf("%s (%d)", ring.Allow, number)
		if option := t.Options[number-1]; len(option) <= len(short) {
			return option
		}
		return short
	}
	if t.Permission && !t.Draft().IsEmpty() && slices.Contains(t.Options, ring.Deny) {
		return ring.Deny // which a note alone does too
	}
	if t.IsNotice() && !t.TakesText() {
		return "Close"
	}
	return "Answer"
}

// allowingNumber is that of the first picked option that lets something run, or zero.
func (t *Tab) allowingNumber() int {
	for i, option := range t.Options {
		if t.IsSelected(i) && t.Allows(option) {
			return i + 1
		}
	}
	return 0
}
