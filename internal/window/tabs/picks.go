package tabs

import (
	"slices"
	"time"
)

// A pick says whether an option is picked, and how.
type pick uint8

const (
	notPicked pick = iota
	byKey
	byClick
)

// IsSelected reports whether option i is picked.
func (t *Tab) IsSelected(i int) bool {
	if t.cursorPicks {
		return i == t.Cursor
	}
	return t.picks[i] != notPicked
}

// HasSelection reports whether any option is picked.
func (t *Tab) HasSelection() bool { return len(t.Draft().Selected) > 0 }

// toggle picks or unpicks option i. A click never unpicks a radio option, so a
// double click leaves it picked.
func (t *Tab) toggle(i int, how pick) {
	unpick := t.picks[i] != notPicked && !t.cursorPicks && (how == byKey || !t.IsSingle())
	if t.IsSingle() {
		clear(t.picks)
	}
	t.picks[i] = how
	if unpick {
		t.picks[i] = notPicked
	}
	t.Cursor = i
	t.cursorPicks = false
	t.textRefused = false
}

// enterField moves the cursor into the text field, and keeps the picks on show.
func (t *Tab) enterField() {
	if t.cursorPicks {
		t.toggle(t.Cursor, byKey)
	}
	t.Cursor = len(t.Options)
	t.fieldOpened = true
}

// Click acts on a click on one of the active tab's options, or on its text field, which is numbered after them.
func (m *Model) Click(target int, now time.Time) {
	t := m.active
	switch {
	case target == len(t.Options) && t.ShowsField():
		t.typing = typing{}
		t.enterField()
	case 0 <= target && target < len(t.Options):
		t.typing = typing{}
		t.toggle(target, byClick)
		m.changed(t, now)
	}
}

// Move takes the cursor down or, for -1, up through the options, the text field
// and Skip, or through a prompt's grants. It reports false if there is nowhere to go.
//
// Among radio options the pick goes along, so that Enter sends what is shown.
// It goes back if the cursor was only passing through to the field.
func (m *Model) Move(step int, now time.Time) bool {
	t := m.active
	if t.IsPrompt() {
		return m.moveGrantCursor(step)
	}
	to := t.Cursor + step
	if to == len(t.Options) && !t.ShowsField() {
		to += step
	}
	toOption := 0 <= to && to < len(t.Options)
	hasPick := slices.Contains(t.picks, byKey) || slices.Contains(t.picks, byClick)
	toSkip := to == len(t.Options)+1 && t.OffersSkip() && !hasPick
	if !toOption && !toSkip && to != len(t.Options) {
		return false
	}
	// Up in a note is as likely meant for the caret, so it picks nothing.
	leavesDraft := t.Writing() && !t.Draft().IsEmpty()
	cursorPicked := t.cursorPicks
	t.cursorPicks = toOption && t.IsSingle() && !leavesDraft
	t.Cursor = to
	t.typing = typing{}
	if t.cursorPicks || cursorPicked {
		t.textRefused = false
		m.changed(t, now)
	}
	return true
}
