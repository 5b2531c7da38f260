package gioui

import (
	"unicode/utf8"

	"gioui.org/io/event"
	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
)

// gioKeys makes the stream from Gio's events, on Windows, macOS and Wayland.
//
// Gio gives an edit a position in the text as it was at the last frame, and knows
// nothing of the keys since then that moved the caret or changed the tab. So only
// the position's distance from Gio's own selection is passed on.
type gioKeys struct {
	selection key.Range
	word      key.Range // that an input method is forming
	textEnd   int       // of the last edit
	snippet   key.Range // the text that the input method has asked to see
	wordEnded bool      // earlier in this frame
	down      key.Name  // the last key pressed, until it comes up
}

// read takes in one of Gio's events. hasFocus is what the window last heard.
func (g *gioKeys) read(e event.Event, hasFocus bool, out *stream) {
	switch e := e.(type) {
	case key.Event:
		g.readKey(e, out)
	case key.EditEvent:
		replaced, usual := ordered(e.Range), g.usuallyReplaced()
		text := desktop.AsTyped(e.Text)
		out.addText(textInput{text: text, digit: desktop.DigitOf(text), moveStart: replaced.Start - usual.Start, moveEnd: replaced.End - usual.End})
		g.textEnd = replaced.Start + utf8.RuneCountInString(text)
		g.selection = key.Range{Start: g.textEnd, End: g.textEnd}
		g.setWord(key.Range{})
	case key.CompositionEvent:
		if word := ordered(key.Range(e)); word.Start != word.End || g.isForming() {
			g.changeText(out, func(t *textInput) { t.forming = word.End - word.Start })
			g.setWord(word)
		}
	case key.SelectionEvent:
		g.selection = key.Range(e)
		if g.isForming() {
			g.changeText(out, func(t *textInput) { t.caretBack = g.textEnd - g.selection.Start })
		}
	case key.SnippetEvent:
		g.snippet = key.Range(e)
	case key.FocusEvent:
		g.down = ""
		g.word = key.Range{}
		out.add(focusChange(e.Focus && hasFocus)) // Gio also says so when the view first asks for its keys
	}
}

func (g *gioKeys) readKey(e key.Event, out *stream) {
	c := usualKey(chord{e.Name, e.Modifiers})
	switch {
	case isModifier(e.Name):
	case e.State == key.Release && e.Name == g.down:
		g.down = ""
	case e.State == key.Press:
		// Some systems report the key that ends a word before the word, and some after it.
		isTheMethods := g.isForming() || g.wordEnded && (isEnter(c.name) || c.name == key.NameEscape)
		if !isTheMethods {
			out.addKey(c, e.Name == g.down)
		}
		g.down = e.Name
	}
}

func (g *gioKeys) isForming() bool { return g.word.Start != g.word.End }

func (g *gioKeys) setWord(word key.Range) {
	g.wordEnded = g.wordEnded || g.isForming()
	g.word = word
}

func (g *gioKeys) usuallyReplaced() key.Range {
	if g.isForming() {
		return g.word
	}
	return ordered(g.selection)
}

// changeText completes the edit that has just come. Without one, it adds an empty one after the word.
func (g *gioKeys) changeText(out *stream, change func(*textInput)) {
	if !out.changeLastText(change) {
		usual := g.usuallyReplaced()
		g.textEnd = usual.End
		out.add(textInput{moveStart: usual.End - usual.Start, forming: g.word.End - g.word.Start})
		out.changeLastText(change)
	}
}

// published notes that Gio has been told of the field's selection. Its positions count from there on.
func (g *gioKeys) published(selection key.Range) {
	g.selection = selection
	g.wordEnded = false
}

func ordered(r key.Range) key.Range {
	return key.Range{Start: min(r.Start, r.End), End: max(r.Start, r.End)}
}
