package tabs

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Tab is one open ring. Only its model changes it.
type Tab struct {
	ID string
	ring.Request
	ring.State

	// Cursor is the option under the arrow keys: -1 for none, the number of
	// options for the text field, and one more for Skip.
	Cursor int
	// Text is the reply or note so far.
	Text string
	// Files were pasted into it.
	Files []ring.File
	// Terminal names the terminal that asked, once that is known.
	Terminal string
	// Seen reports whether the tab has been in front.
	Seen bool
	// Problem says why the last thing tried in this tab did not work.
	Problem string
	// Reminder says what the tab needs before it can be sent.
	Reminder string
	// Reminders counts them, so that each can bring the options into view.
	Reminders int
	// Buttons are a prompt's. GrantCursor is the grant among them that its key presses, or -1.
	Buttons     []ring.Choice
	GrantCursor int

	picks       []pick
	cursorPicks bool // the radio option under the cursor counts as picked, in place of picks
	typing      typing
	fieldOpened bool
	textRefused bool      // text came that the tab cannot take, and no pick since
	confirmFrom time.Time // from when a second Enter confirms an answer that is empty or a command

	edited     time.Time
	unreported bool
	// refusedEdit names a paste or text that did not fit. Sending without it takes a second Enter.
	refusedEdit string
}

func newTab(c ring.Change, now time.Time) *Tab {
	t := &Tab{
		ID: c.ID, Request: c.Request,
		Buttons: c.Request.Choices(), picks: make([]pick, len(c.Request.Options)),
	}
	t.setState(c.State)
	if t.Created.IsZero() || t.Created.After(now) {
		t.Created = now
	}
	t.GrantCursor = t.Button(ring.AllowsMore)
	if t.IsPrompt() {
		t.Cursor = -1
	} else {
		t.restore(c.Draft.Selected)
	}
	if (c.Draft.Text != "" || len(c.Draft.Files) > 0) && t.TakesText() {
		t.Text = c.Draft.Text
		t.Files = c.Draft.Files
		t.enterField()
	}
	return t
}

// restore selects options by name. Both lists are in the same order.
func (t *Tab) restore(names []string) {
	for i, option := range t.Options {
		if len(names) > 0 && names[0] == option {
			t.toggle(i, byKey)
			names = names[1:]
		}
	}
}

// IsBareReport reports whether the tab tells of a finished turn that takes no reply here. Its OK is not shown.
func (t *Tab) IsBareReport() bool { return t.EndsTurn && t.IsNotice() && !t.TakesText() }

// ShowsField reports whether the text field is on show. Typing opens a hidden one.
func (t *Tab) ShowsField() bool { return t.AllowText || len(t.Options) == 0 || t.fieldOpened }

// Writing reports whether keys go to the text field.
func (t *Tab) Writing() bool { return t.Cursor == len(t.Options) }

// Draft is what has been entered.
func (t *Tab) Draft() ring.Draft {
	d := ring.Draft{Text: t.Text, Files: t.Files}
	for i, option := range t.Options {
		if t.IsSelected(i) {
			d.Selected = append(d.Selected, option)
		}
	}
	return d
}

func (t *Tab) setState(state ring.State) {
	if state.Plain && !t.Plain {
		t.Problem = "This is shown as plain text, because the window has crashed over it."
	}
	if state.Trouble != t.Trouble {
		t.Problem = state.Trouble
	}
	t.State = state
}
