package gioui

import (
	"runtime"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

const anyModifier = key.ModCtrl | key.ModCommand | key.ModShift | key.ModAlt | key.ModSuper

// usesMacKeys is a variable so that tests on any system can set it.
var usesMacKeys = runtime.GOOS == "darwin"

// A chord is a key with its modifiers.
type chord struct {
	name      key.Name
	modifiers key.Modifiers
}

func modifiersOf(ctrl, alt, shift, super bool) (held key.Modifiers) {
	for modifier, isHeld := range map[key.Modifiers]bool{key.ModCtrl: ctrl, key.ModAlt: alt, key.ModShift: shift, key.ModSuper: super} {
		if isHeld {
			held |= modifier
		}
	}
	return held
}

// Gio has no names for these keys.
const (
	nameInsert key.Name = "Insert"
	nameMenu   key.Name = "Menu"
)

// synonyms are other keys for what the usual shortcuts do.
var synonyms = map[chord]chord{
	{nameInsert, key.ModShift}:            {"V", key.ModShortcut},
	{nameInsert, key.ModCtrl}:             {"C", key.ModShortcut},
	{key.NameDeleteForward, key.ModShift}: {"X", key.ModShortcut},
	{"Y", key.ModCtrl}:                    {"Z", key.ModCtrl | key.ModShift},
	{key.NameF10, key.ModShift}:           {nameMenu, 0},
}

// usualKey returns the key that e stands for, whatever the system and the layout.
func usualKey(e key.Event) key.Event {
	e.Name = key.Name(desktop.KeyName(string(e.Name), e.Modifiers&(key.ModCtrl|key.ModCommand) != 0))
	if usual, ok := synonyms[chord{e.Name, e.Modifiers}]; ok {
		e.Name, e.Modifiers = usual.name, usual.modifiers
	}
	return e
}

// closingKey recognises Enter and Escape.
func closingKey(name key.Name) (k tabs.Key, ok bool) {
	switch name {
	case key.NameReturn, key.NameEnter:
		return tabs.Enter, true
	case key.NameEscape:
		return tabs.Escape, true
	}
	return tabs.NoKey, false
}

func isModifier(name key.Name) bool {
	return name == key.NameCtrl || name == key.NameShift || name == key.NameAlt || name == key.NameSuper || name == key.NameCommand
}

// digitOf is the digit that a key has in its place, or zero.
func digitOf(e key.Event) rune {
	if len(e.Name) == 1 && '0' <= e.Name[0] && e.Name[0] <= '9' && e.Modifiers == 0 {
		return rune(e.Name[0])
	}
	return 0
}

// shortcutName is how a menu names a key with Ctrl, or on macOS with Command.
func shortcutName(letter string) string {
	if usesMacKeys {
		return "Cmd " + letter
	}
	return "Ctrl " + letter
}
