package config

import (
	"fmt"
	"runtime"
	"strings"
)

// This file names the keys that bring Ring's window forward from anywhere.

// A Shortcut is one key with its modifiers.
type Shortcut struct {
	Ctrl, Alt, Shift, Super bool
	// Char is a small letter or a space. Otherwise Function is from 1 to 12.
	Char     rune
	Function int
	// IsOff means that no keys are held.
	IsOff bool
}

// UsualShortcut is the shortcut unless the person has chosen another.
var UsualShortcut = Shortcut{Ctrl: true, Alt: true, Char: 'r'}

// ParseShortcut reads a shortcut in small letters, such as "ctrl+alt+r", or "off". It
// refuses one that would take typing or a common key away from every program.
func ParseShortcut(text string) (s Shortcut, ok bool) {
	if text == "off" {
		return Shortcut{IsOff: true}, true
	}
	names := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("+- ", r) })
	if len(names) == 0 || !s.setKey(names[len(names)-1]) {
		return s, false
	}
	modifiers := map[string]*bool{
		"ctrl": &s.Ctrl, "control": &s.Ctrl, "alt": &s.Alt, "option": &s.Alt, "shift": &s.Shift,
		"super": &s.Super, "cmd": &s.Super, "command": &s.Super, "win": &s.Super,
	}
	names = names[:len(names)-1]
	for _, name := range names {
		if modifiers[name] == nil || *modifiers[name] {
			return s, false
		}
		*modifiers[name] = true
	}
	return s, len(names) >= 2 || s.Function > 0
}

func (s *Shortcut) setKey(name string) bool {
	switch {
	case name == "space":
		s.Char = ' '
	case len(name) == 1 && 'a' <= name[0] && name[0] <= 'z':
		s.Char = rune(name[0])
	}
	for n := 1; n <= 12; n++ {
		if name == fmt.Sprint("f", n) {
			s.Function = n
		}
	}
	return s.Char != 0 || s.Function != 0
}

// String names the keys as this system's keyboards do.
func (s Shortcut) String() (name string) {
	alt, super := "Alt+", "Super+"
	switch runtime.GOOS {
	case "darwin":
		alt, super = "Option+", "Cmd+"
	case "windows":
		super = "Win+"
	}
	add := func(holds bool, text string) {
		if holds {
			name += text
		}
	}
	add(s.Ctrl, "Ctrl+")
	add(s.Alt, alt)
	add(s.Shift, "Shift+")
	add(s.Super, super)
	add(s.Function > 0, fmt.Sprint("F", s.Function))
	add(s.Char == ' ', "Space")
	add(s.Char > ' ', strings.ToUpper(string(s.Char)))
	return name
}
