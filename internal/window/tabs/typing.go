package tabs

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// TypingGap is the pause after which a digit or Space stays a pick, whatever is typed next.
const TypingGap = time.Second

// NumberedOptions is how many options can be picked by a digit.
const NumberedOptions = 9

// typing is what has been typed outside the text field since the last pause.
// Digits and Space pick at once, but the next key may show that they began a
// sentence, so each can be taken back.
type typing struct {
	keys    []pickKey
	last    time.Time
	isWords bool // text has come, in a tab that takes none
}

// A pickKey is a digit or Space, with the tab's state before it.
type pickKey struct {
	text        string
	picks       []pick
	cursor      int
	cursorPicks bool
}

// Type acts on typed text, and reports whether it belongs in the text field.
// If so, earlier goes there first: the keys before it that had been taken as picks.
// digit is that of the key which typed it, if the layout has something else there, or zero.
func (m *Model) Type(text string, digit rune, now time.Time) (earlier string, ok bool) {
	t := m.active
	if t.Writing() || text == "" {
		return "", t.Writing()
	}
	t.noteKey(now)
	option, isPick := t.optionFor(text, digit)
	if !isPick || t.typing.isWords || t.IsPrompt() {
		return m.StartWriting(now)
	}
	t.typing.keys = append(t.typing.keys, pickKey{text, slices.Clone(t.picks), t.Cursor, t.cursorPicks})
	if 0 <= option && option < len(t.Options) {
		t.toggle(option, byKey)
		m.changed(t, now)
	}
	return "", false
}

// noteKey starts afresh if this key follows a pause.
func (t *Tab) noteKey(now time.Time) {
	if now.Sub(t.typing.last) >= TypingGap {
		t.typing = typing{}
	}
	t.typing.last = now
}

// optionFor reports whether text can be part of picking, and which option it
// toggles. A Space after a digit, as in "1 3", toggles none.
func (t *Tab) optionFor(text string, digit rune) (option int, isPick bool) {
	if text == " " {
		if slices.ContainsFunc(t.typing.keys, func(k pickKey) bool { return k.text != " " }) {
			return -1, true
		}
		return t.Cursor, true
	}
	typed, size := utf8.DecodeRuneInString(text)
	if digit == 0 || '0' <= typed && typed <= '9' {
		digit = typed
	}
	option = int(digit - '1')
	return option, size == len(text) && 0 <= option && option < min(len(t.Options), NumberedOptions)
}

// takeBack undoes the picking keys from the nth on, and returns them as text.
func (t *Tab) takeBack(n int) string {
	var text strings.Builder
	keys := t.typing.keys[n:]
	for _, k := range keys {
		text.WriteString(k.text)
	}
	if len(keys) > 0 {
		t.picks = keys[0].picks
		t.Cursor = keys[0].cursor
		t.cursorPicks = keys[0].cursorPicks
	}
	t.typing.keys = t.typing.keys[:n]
	return text.String()
}

// Backspace, outside the text field, takes back the last digit or Space.
func (m *Model) Backspace(now time.Time) {
	if t := m.active; len(t.typing.keys) > 0 {
		t.takeBack(len(t.typing.keys) - 1)
		m.changed(t, now)
	}
}

// StartWriting notes that text has come, and reports whether the active tab
// takes it. If so the cursor is in the text field, and earlier is as for Type.
func (m *Model) StartWriting(now time.Time) (earlier string, ok bool) {
	t := m.active
	if t.Writing() {
		return "", true
	}
	t.noteKey(now)
	earlier = t.takeBack(0)
	m.changed(t, now)
	if !t.TakesText() {
		t.refuseText()
		return "", false
	}
	t.enterField()
	return earlier, true
}

func (t *Tab) refuseText() {
	for i := range t.picks {
		if t.picks[i] == byKey {
			t.picks[i] = notPicked
		}
	}
	t.cursorPicks = false
	t.typing.isWords = true
	t.textRefused = true
	t.remind(t.noTextReminder())
}

func (t *Tab) noTextReminder() string {
	if t.Permission {
		return "This takes no text, only its buttons."
	}
	return "This question takes no text, only its options. Stop typing for a second, then pick one."
}

// Fits reports whether the active tab can hold a text of so many characters.
// If not, the tab says so: a reply is refused whole, never cut.
func (m *Model) Fits(characters int, now time.Time) bool {
	if characters <= ring.MaxReply {
		return true
	}
	problem := fmt.Sprintf("That text was not added: a reply can have up to %d characters. Save it to a file and send the path.", ring.MaxReply)
	m.active.refuse("the text that was too long", problem, now)
	return false
}

func (t *Tab) refuse(edit, problem string, now time.Time) {
	t.refusedEdit = edit
	t.Problem = problem
	t.edited = now
}

// Write replaces the active tab's text with one that Fits, and holds its countdown.
func (m *Model) Write(text string, now time.Time) {
	t := m.active
	if text == t.Text {
		return
	}
	t.Text = text
	m.changed(t, now)
}

func (m *Model) changed(t *Tab, now time.Time) {
	// Someone who types straight on has not read why their paste was refused.
	if t.refusedEdit == "" || now.Sub(t.edited) >= noticeTime {
		t.refusedEdit = ""
		t.Problem = ""
	}
	t.edited = now
	t.Reminder = ""
	t.confirmFrom = time.Time{}
	m.armed = armed{}
	m.reportSoon(t, now)
}
