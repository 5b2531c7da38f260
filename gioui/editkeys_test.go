package gioui

import (
	"testing"
	"time"

	"gioui.org/io/key"
)

func TestTheFieldTakesTheEditingKeysOfMacOS(t *testing.T) {
	defer func(was bool) { isMacOS = was }(isMacOS)
	isMacOS = true
	for _, c := range []struct {
		name      key.Name
		modifiers key.Modifiers
		want      string
	}{
		{key.NameLeftArrow, key.ModCommand, "one\n|two\nthree"},
		{key.NameRightArrow, key.ModCommand, "one\ntwo|\nthree"},
		{key.NameUpArrow, key.ModCommand, "|one\ntwo\nthree"},
		{key.NameDownArrow, key.ModCommand, "one\ntwo\nthree|"},
		{key.NameDownArrow, key.ModCommand | key.ModShift, "one\ntw|"},
		{key.NameDeleteBackward, key.ModCommand, "one\n|o\nthree"},
		{key.NameLeftArrow, key.ModAlt, "one\n|two\nthree"},
		{key.NameDeleteBackward, key.ModAlt, "one\n|o\nthree"},
		{"D", key.ModCtrl, "one\ntw|\nthree"},
		{"A", key.ModCtrl, "one\n|two\nthree"},
		{"E", key.ModCtrl, "one\ntwo|\nthree"},
		{"K", key.ModCtrl, "one\ntw|\nthree"},
	} {
		t.Run(c.modifiers.String()+"+"+string(c.name), func(t *testing.T) {
			s := newScreen(t, ask("a", "?"))
			s.askToPaste("one\ntwo\nthree")()
			for range len("o\nthree") {
				s.key(key.NameLeftArrow)
			}
			s.key(c.name, c.modifiers)
			s.typeText("|")
			s.key(key.NameReturn)
			s.wantAnswer("a", c.want)
		})
	}
}

func TestALetterNeverReplacesASelectionThatIsNotShown(t *testing.T) {
	r := ask("a", "?", "red", "green")
	r.AllowText = true
	s := newScreen(t, r)
	s.typeText("my note")
	s.key("A", key.ModShortcut)
	s.clickOn(onOption, 1)
	s.wait(time.Second)
	s.typeText("!")
	s.key(key.NameReturn)
	s.wantAnswer("a", "Selected: green | Note: my note!")
}
