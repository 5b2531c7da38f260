package gioui

import (
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// On macOS, a digit's key used to be taken for that of the next text.
func TestADigitBelongsToItsOwnKeyOnEverySystem(t *testing.T) {
	onEverySystem(t, func(_ *testing.T, open func(...ring.Request) *screen) {
		s := open(ask("a", "?"), permissionFor("rm -rf build"))
		s.typeText("v1")
		s.key(key.NameTab)
		s.wait(time.Second)
		s.play("n⏎")
		s.wantAnswer("Allow Bash?", "Selected: Deny | Note: n")

		s = open(kindOfTab("tool"))
		s.play("2…u…se v15⏎")
		s.wantAnswer("a", "Selected: green | Note: use v15")
	})
}

func TestAnInputMethodsWordIsNoPickOnEverySystem(t *testing.T) {
	onEverySystem(t, func(t *testing.T, open func(...ring.Request) *screen) {
		s := open(kindOfTab("tool"))
		s.form("1", false)
		s.frame()
		s.form("1つ", false)
		s.form("一つ", true)
		s.form("め", false)
		s.frame()
		equal(t, "the word", s.page().field.forming, key.Range{Start: 2, End: 3})
		s.form("目", true)
		s.frame()
		s.play("⏎")
		s.wantAnswer("a", "一つ目")
	})
}

func TestAHeldLetterRepeatsOnEverySystem(t *testing.T) {
	onEverySystem(t, func(_ *testing.T, open func(...ring.Request) *screen) {
		s := open(ask("a", "?"))
		for range 3 {
			s.keyDown(chord{"Z", 0}, "z")
			s.wait(40 * time.Millisecond)
		}
		s.play("⏎")
		s.wantAnswer("a", "zzz")
	})
}

func TestGiosInputMethodsMayMoveInAWordAndEndItWithNoEdit(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.typeText("> ")
	s.form("nihao", false)
	s.frame()
	s.router.Queue(key.SelectionEvent{Start: 4, End: 4}) // Windows moves its cursor so
	s.frame()
	equal(t, "the caret", s.caret, key.Range{Start: 4, End: 4})
	equal(t, "the word", s.page().field.forming, key.Range{Start: 2, End: 7})
	s.router.Queue(key.CompositionEvent{Start: -1, End: -1})
	s.frame()
	s.play("-⏎")
	s.wantAnswer("a", "> ni-hao")
}

func TestMacOSMayReplaceOrDeleteTheLetterBefore(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.typeText("cafex")
	s.replace(key.Range{Start: 4, End: 5}, "")
	s.replace(key.Range{Start: 3, End: 4}, "é") // from the menu of a held key
	s.play("⏎")
	s.wantAnswer("a", "café")
}
