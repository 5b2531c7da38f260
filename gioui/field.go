package gioui

import (
	"image"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/window/editor"
)

// A field is a tab's text field.
type field struct {
	*editor.Editor
	box   image.Rectangle // of the text, in the window
	caret image.Rectangle // in the window
	lines int             // as last drawn
	wheel wheelSteps

	forming key.Range // the word that an input method has not finished
}

// field returns the active tab's field, ready to say where its rows end.
func (v *View) field() *field {
	f := v.page().field
	width := f.box.Dx()
	if f.box.Empty() { // it has not been drawn yet
		width = unbounded
	}
	f.SetLook(editor.Look{
		Setter: &v.setter, Style: v.span("", bodyText, v.text).Style, MostRows: mostFieldLines,
		Width: width, LineHeight: v.Dp(bodyText.leading),
	})
	return f
}

func (f *field) scrolls() bool { return f.lines == mostFieldLines }

func (f *field) selection() key.Range {
	anchor, caret := f.Selection()
	return key.Range{Start: caret, End: anchor}
}

func (f *field) hasSelection() bool {
	anchor, caret := f.Selection()
	return anchor != caret
}

// placeCaret puts the caret at a point of the window. The padding around the text counts as its edge.
func (f *field) placeCaret(at image.Point, selecting bool) {
	at = at.Sub(f.box.Min)
	f.Point(image.Pt(at.X, min(max(at.Y, 0), f.box.Dy()-1)), selecting)
}

// press is a click, which if it is the second selects a word and if the third a paragraph.
func (f *field) press(e pointer.Event, presses int) {
	f.placeCaret(e.Position.Round(), e.Modifiers == key.ModShift)
	switch {
	case presses == 2:
		f.SelectWord()
	case presses > 2:
		f.SelectParagraph()
	}
}

// deselect leaves the caret at the end of the selection.
func (f *field) deselect() {
	if f.hasSelection() {
		f.Move(editor.Letter, 1, false)
	}
}
