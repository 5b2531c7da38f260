package gioui

import (
	"strings"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// closingChords are the keys that may close a tab. If one reaches an agent's own prompt
// by mistake, it grants no more there. Alt with Shift would switch
// layouts for many, and on macOS, Option with a letter would type.
func closingChords() map[tabs.Key]chord {
	chords := map[tabs.Key]chord{
		tabs.Enter: {key.NameReturn, 0}, tabs.Escape: {key.NameEscape, 0}, tabs.CtrlEnter: {key.NameReturn, key.ModCtrl},
		tabs.Approve: {"A", key.ModAlt}, tabs.Deny: {"D", key.ModAlt}, tabs.Grant: {"S", key.ModAlt},
	}
	if isMacOS {
		chords[tabs.CtrlEnter] = chord{key.NameReturn, key.ModCommand}
		chords[tabs.Approve] = chord{"Y", key.ModCommand}
		chords[tabs.Deny] = chord{"D", key.ModCommand}
		chords[tabs.Grant] = chord{"Y", key.ModCommand | key.ModShift}
	}
	return chords
}

// nativeKey is zero for a key that closes no window.
func nativeKey(name key.Name) desktop.Key {
	if len(name) == 1 {
		return desktop.Key(strings.ToLower(string(name))[0])
	}
	return map[key.Name]desktop.Key{key.NameReturn: desktop.Enter, key.NameEnter: desktop.KeypadEnter, key.NameEscape: desktop.Escape}[name]
}

// closingKey is zero for a key that cannot close t.
func closingKey(t *tabs.Tab, pressed chord) tabs.Key {
	if isEnter(pressed.name) {
		pressed.name = key.NameReturn
	}
	for k, c := range closingChords() {
		if c == pressed && (t.IsPrompt() || k == tabs.Enter || k == tabs.Escape || k == tabs.CtrlEnter) {
			return k
		}
	}
	return 0
}

// keyName is as a sentence has it, such as "Ctrl+Enter".
func keyName(k tabs.Key) string {
	c := closingChords()[k]
	name := strings.NewReplacer(string(key.NameReturn), "Enter", string(key.NameEscape), "Esc").Replace(string(c.name))
	if c.modifiers.Contain(key.ModShift) {
		name = "Shift+" + name
	}
	return map[key.Modifiers]string{key.ModCtrl: "Ctrl+", key.ModAlt: "Alt+", key.ModCommand: "Cmd+"}[c.modifiers&^key.ModShift] + name
}

// keyLabel is as a button has it.
func keyLabel(k tabs.Key) string { return strings.ReplaceAll(keyName(k), "+", " ") }
