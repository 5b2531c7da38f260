package tabs

import (
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// armedTime is how long a button waits for its second press.
const armedTime = 5 * time.Second

// armed is a button of the active tab that has had its first press.
type armed struct {
	button int
	at     time.Time
}

// IsPrompt reports whether the tab has a permission's buttons in place of options.
func (t *Tab) IsPrompt() bool { return t.Permission && len(t.Options) > 0 }

// Button is the position of the first of Buttons with that effect, or -1.
func (t *Tab) Button(effect ring.Effect) int {
	return slices.IndexFunc(t.Buttons, func(c ring.Choice) bool { return c.Effect == effect })
}

// AllowKey is the key that presses the main button. Many people send a message with
// Ctrl+Enter, and if it reached Claude Code's own plan prompt it would turn on auto mode.
func (t *Tab) AllowKey() Key {
	if t.IsPlan() || !t.Draft().IsEmpty() {
		return Approve
	}
	return CtrlEnter
}

func (m *Model) pressInPrompt(k Key, now time.Time) {
	t := m.active
	allow, deny := t.Button(ring.AllowsOnce), t.Button(ring.Denies)
	switch {
	case k == Enter && !t.Draft().IsEmpty() && deny < 0 && t.Decides():
		m.answer(t.Draft(), now) // a note alone is no consent
	case (k == Deny || k == Enter && !t.Draft().IsEmpty()) && deny >= 0:
		m.Choose(deny, false, now)
	case (k == Approve || k == t.AllowKey()) && allow >= 0:
		m.Choose(allow, false, now)
	case k == Grant && t.GrantCursor >= 0:
		m.Choose(t.GrantCursor, false, now)
	default:
		m.armed = armed{}
		t.remind(m.promptReminder(t))
	}
}

// promptReminder names the keys that do decide.
func (m *Model) promptReminder(t *Tab) string {
	allow, deny := t.Button(ring.AllowsOnce), t.Button(ring.Denies)
	ways := []string{"Nothing was sent."}
	switch {
	case t.WaitsInTerminal():
		return "Only its terminal can answer this."
	case t.Button(ring.Defers) >= 0:
		ways = append(ways, "Only its terminal can allow this.")
	case allow >= 0 && !t.Draft().IsEmpty():
		ways = append(ways, t.Buttons[allow].Label+" with this note: "+m.KeyName(Approve)+".")
	case allow >= 0:
		ways = append(ways, t.Buttons[allow].Label+": "+m.KeyName(t.AllowKey())+".")
	}
	switch {
	case deny >= 0 && !t.Draft().IsEmpty():
		ways = append(ways, t.Buttons[deny].Label+" with it: "+m.KeyName(Enter)+".")
	case deny >= 0:
		ways = append(ways, t.Buttons[deny].Label+": "+m.KeyName(Deny)+".")
	}
	return strings.Join(ways, " ")
}

// Choose presses one of the active tab's Buttons. A grant takes a second press, and so
// does any button if isDoubtful. The rest of a double press does not count as that.
func (m *Model) Choose(button int, isDoubtful bool, now time.Time) {
	t := m.active
	switch {
	case !isDoubtful && t.Buttons[button].Effect != ring.AllowsMore,
		m.IsArmed(button, now) && now.Sub(m.armed.at) >= GuardTime:
		m.armed = armed{}
		m.answer(t.draftWith(button), now)
	case !m.IsArmed(button, now):
		m.armed = armed{button, now}
	}
}

func (t *Tab) draftWith(button int) ring.Draft {
	d := t.Draft()
	d.Selected = []string{t.Buttons[button].Option}
	return d
}

// IsArmed reports whether that button of the active tab waits for its second press.
func (m *Model) IsArmed(button int, now time.Time) bool {
	return m.armed.button == button && now.Sub(m.armed.at) < armedTime
}

// moveGrantCursor goes to the next grant or, for -1, the one before, and reports whether there is one.
func (m *Model) moveGrantCursor(step int) bool {
	t := m.active
	for i := t.GrantCursor + step; t.GrantCursor >= 0 && 0 <= i && i < len(t.Buttons); i += step {
		if t.Buttons[i].Effect == ring.AllowsMore {
			t.GrantCursor = i
			m.armed = armed{}
			return true
		}
	}
	return false
}
