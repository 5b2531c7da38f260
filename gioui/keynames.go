package gioui

import (
	"cmp"
	"runtime"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
)

const anyModifier = key.ModCtrl | key.ModCommand | key.ModShift | key.ModAlt | key.ModSuper

// isMacOS is a variable so that tests on any system can set it.
var isMacOS = runtime.GOOS == "darwin"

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

// usualKey returns the key that c stands for, whatever the system and the layout.
func usualKey(c chord) chord {
	c.name = key.Name(desktop.KeyName(string(c.name), c.modifiers&(key.ModCtrl|key.ModCommand) != 0))
	return cmp.Or(synonyms[c], c)
}

func isEnter(name key.Name) bool { return name == key.NameReturn || name == key.NameEnter }

// isWithCtrl reports whether c is that letter with Ctrl or with Command.
func (c chord) isWithCtrl(letter key.Name) bool {
	return c.name == letter && (c.modifiers == key.ModCtrl || c.modifiers == key.ModCommand)
}

func isModifier(name key.Name) bool {
	return name == key.NameCtrl || name == key.NameShift || name == key.NameAlt || name == key.NameSuper || name == key.NameCommand
}

// shortcutName is how a menu names a key with Ctrl, or on macOS with Command.
func shortcutName(letter string) string {
	if isMacOS {
		return "Cmd " + letter
	}
	return "Ctrl " + letter
}
