package gioui

import (
	"image"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestKeysWithinOneFrameKeepTheirOrder(t *testing.T) {
	s := newScreen(t, ask("a", "?"), ask("b", "?"))
	s.typeText("for a")
	s.key(key.NameTab)
	s.typeText("twx")
	s.key(key.NameDeleteBackward)
	s.typeText("o")
	s.key(key.NameHome)
	s.typeText("one")
	s.key(key.NameReturn, key.ModShift)
	s.typeText("and ")
	s.key(key.NameReturn)
	s.typeText("runs on")
	s.wantAnswer("b", "one\nand two")
	s.wait(time.Second)
	s.key(key.NameEnter)
	s.wantAnswer("a", "for a")
}

func TestArrowsLeadThroughTheOptionsAndTheNote(t *testing.T) {
	r := largest()
	s := newScreen(t, r)
	for range 11 {
		s.key(key.NameDownArrow)
	}
	s.typeText(" ")
	s.key(key.NameDownArrow)
	s.typeText("1")
	s.key(key.NameReturn, key.ModShift)
	s.typeText("2")
	s.frame()
	s.key(key.NameUpArrow) // to the first line of the note
	s.typeText("0")
	s.key(key.NameUpArrow) // and out of it
	s.typeText("1")
	s.key(key.NameReturn)
	s.wantAnswer(r.Title, "Selected: "+r.Options[0]+", "+r.Options[11]+" | Note: 10\n2")
}

func TestANewRingLeavesTheTabCaretAndDraftAlone(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.typeText("ac")
	s.key(key.NameLeftArrow)
	s.frame()
	s.arrive(ask("b", "?"))
	s.typeText("b")
	s.key(key.NameReturn)
	s.wantAnswer("a", "abc")
}

func TestAClickOrEnterAsTheTabClosesDoesNotAnswerTheNext(t *testing.T) {
	s := newScreen(t, ask("a", "?"), ask("b", "?"), ask("c", "?"))
	answer := s.middle(onAnswer, 0)
	s.router.Queue(s.pointer(pointer.Press, answer, pointer.ButtonPrimary))
	s.frame()
	s.model.Apply(ring.Change{Kind: ring.Closed, ID: "a"}, s.clock) // it times out under the button
	s.wait(time.Second)
	s.router.Queue(s.pointer(pointer.Release, answer, 0))
	s.frame()
	equal(t, "open tabs after a slow click", s.model.Len(), 2)

	s.clickOn(onAnswer, 0) // on its way as b is withdrawn
	s.clickOn(onDismiss, 0)
	s.clickOn(onClose, 0)
	s.key(key.NameReturn)
	s.model.Apply(ring.Change{Kind: ring.Closed, ID: "b"}, s.clock)
	s.frame()
	equal(t, "open tabs", s.model.Len(), 1)
}

func TestEnterThatConfirmsAWordInAnInputMethodSubmitsNothing(t *testing.T) {
	r := ask("a", "?", "x")
	r.AllowText = true
	s := newScreen(t, r)
	s.replace(s.caret, "にほん")
	s.router.Queue(key.CompositionEvent{Start: 0, End: 3})
	s.frame()
	equal(t, "the input method is told where the word is", s.router.EditorState().Selection.CompositionBounds.In(s.page().field.box), true)
	s.key(key.NameReturn) // some systems report the key before the word
	s.key(key.NameEscape)
	s.replace(key.Range{Start: 0, End: 3}, "日本")
	s.router.Queue(key.CompositionEvent{Start: -1, End: -1})
	s.key(key.NameReturn) // and some after it
	s.frame()
	equal(t, "open tabs", s.model.Len(), 1)
	s.key(key.NameReturn)
	s.wantAnswer("a", "日本")
}

func TestPasteCutAndUndo(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.askToPaste("one\r\ntwo")()
	s.key("A", key.ModShortcut)
	s.key("X", key.ModShortcut)
	equal(t, "the clipboard", s.clipboard(), "one\ntwo")
	equal(t, "the text", s.model.Active().Text, "")
	s.key("Z", key.ModShortcut)
	s.key(key.NameReturn)
	s.wantAnswer("a", "one\ntwo")
}

func TestKeysWaitForThePasteAheadOfThem(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.typeText("<")
	reply := s.askToPaste("pasted")
	s.typeText("> a")
	s.frame()
	s.typeText("nd on")
	s.key(key.NameReturn)
	s.frame()
	reply()
	s.wantAnswer("a", "<pasted> and on")
}

func TestAClipboardThatNeverRepliesCostsNoTextAndSendsNothing(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.askToPaste("")
	s.typeText("typed")
	s.key(key.NameReturn)
	s.wait(pastePatience)
	s.askToPaste(" and pasted")() // it is asked again
	s.key(key.NameReturn)
	s.wantAnswer("a", "typed and pasted")
}

func TestAltGrVTypesAndDoesNotPaste(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.key("V", key.ModCtrl, key.ModAlt)
	s.replace(s.caret, "@") // on a Czech or Hungarian keyboard
	s.key(key.NameReturn)
	s.wantAnswer("a", "@")
	equal(t, "clipboard requested", s.router.ClipboardRequested(), false)
}

func TestALatePasteStaysOutOfTheNextTab(t *testing.T) {
	s := newScreen(t, ask("a", "?"), ask("b", "?"))
	reply := s.askToPaste("secret")
	s.typeText("and more")
	s.frame()
	s.model.Apply(ring.Change{Kind: ring.Closed, ID: "a"}, s.clock)
	s.wait(time.Minute)
	reply()
	equal(t, "the next tab's text", s.model.Active().Text, "")
}

func TestAPasteThatIsTooLongIsRefusedInSight(t *testing.T) {
	for _, unit := range []string{"x", "🎉", "\r\n"} {
		s := newScreen(t, ask("a", "?"))
		s.typeText("see")
		s.askToPaste(strings.Repeat(unit, 3*ring.MaxReply))()
		s.key(key.NameReturn)
		s.frame()
		equal(t, "the text", s.page().field.Text(), "see")
		equal(t, "the reason is shown", s.shows("too long"), true)
	}
}

func TestTheMouseCanDoEverything(t *testing.T) {
	r := ask("a", "?", "x", "y")
	r.AllowText = true
	s := newScreen(t, r, ask("b", "?"), ask("c", "?"), ask("d", "?"))
	s.choose(onSound, 0)
	s.wait(time.Second)
	s.clickOn(onOption, 1)
	s.clickOn(onField, 0)
	s.typeText("1")
	s.clickOn(onAnswer, 0)
	s.clickOn(onAnswer, 0) // a double click
	s.wantAnswer("a", "Selected: y | Note: 1")
	equal(t, "muted", s.model.Silence.Held && s.shows("Muted"), true)

	s.wait(time.Second)
	s.clickOn(onDismiss, 0)
	s.wait(time.Second)
	equal(t, "open tabs", s.model.Len(), 2)
	s.clickOn(onDismissAll, 0)
	s.frame()
	equal(t, "outcomes", len(s.outcomes), 4)
}

func TestAClickPlacesTheCaret(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.typeText("b")
	s.frame()
	start := s.page().field.box.Min.Sub(image.Pt(3, 3))
	s.dragOver(start, start)
	s.typeText("a")
	s.key(key.NameReturn)
	s.wantAnswer("a", "ab")
}

func TestLinksOpenOnAClickAndOnlyWebOnes(t *testing.T) {
	s := newScreen(t, ask("a", "[file](file:///etc/passwd) [docs](https://example.com/x)"))
	equal(t, "the address is shown", s.shows("(https://example.com/x)"), true)
	at := s.middle(onLink, 0)
	s.dragOver(at.Sub(image.Pt(10, 0)), at.Add(image.Pt(10, 0))) // selects
	s.wait(time.Second)
	equal(t, "links opened", len(s.opened), 0)
	s.clickOn(onLink, 0)
	s.frame()
	equal(t, "links opened", strings.Join(s.opened, " "), "https://example.com/x")
}

func TestEveryCharacterOfCodeIsShownAndCanBeCopied(t *testing.T) {
	const prose = `snake_case_names, Vec<T> and C:\Users\me\_x`
	code := "let v: Vec<T> = " + strings.Repeat("long_name_", 30) + ";\n\tC:\\dir\\*.rs"
	message := prose + "\n```\n" + code + "\n```"
	s := newScreen(t, ask("a", message))
	s.clickOn(onCopy, 0)
	equal(t, "the copied message", s.clipboard(), message)

	p := s.page()
	first, last := s.textBox("snake"), s.textBox("\tC:")
	wrapped := s.textBox("let v")
	equal(t, "the code fits across", wrapped.Size.X <= wrapped.Box.Dx() && last.Box.Add(p.origin()).In(p.viewport), true)
	s.dragOver(first.Box.Min.Add(p.origin()), last.Box.Max.Add(p.origin()))
	s.key("C", key.ModShortcut)
	equal(t, "the dragged selection", s.clipboard(), prose+"\n"+code)

	for range 3 {
		s.dragOver(last.Box.Min.Add(p.origin()), last.Box.Min.Add(p.origin()))
	}
	s.key("C", key.ModShortcut)
	equal(t, "the triple-clicked block", s.clipboard(), code)
}

func TestOnlyRealInputRestsTheBell(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.router.Queue(key.FocusEvent{Focus: true}, s.pointer(pointer.Move, s.middle(onAnswer, 0), 0))
	s.key(key.NameAlt)
	s.frame()
	equal(t, "touched", s.touches > 0, false)
	s.typeText("x")
	s.frame()
	equal(t, "touched by a key", s.touches > 0, true)
}

func TestTheFooterNamesTheShortcutWhileTheKeyboardIsElsewhere(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.Shortcut = "Ctrl+Alt+R"
	s.frame()
	equal(t, "named with the keyboard", s.shows("Ctrl Alt R"), false)
	s.Focused = false
	s.frame()
	equal(t, "named without it", s.shows("Ctrl Alt R") && s.shows("to type here"), true)
}
