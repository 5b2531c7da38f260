package gioui

import (
	"cmp"
	"image"
	"slices"
	"unicode/utf8"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/window/keyboard"
)

// typing translates Gio's edits. Gio gives each a position in the text as it was
// at the last frame, and knows nothing of the keys since then that moved the caret
// or changed the tab.
type typing struct {
	gioSelection  key.Range // where Gio takes the selection to be
	offset        int       // from Gio's positions to the field's
	dropped       bool      // the last edit did not reach the field
	digit         rune      // of the last key, if that was in the digit row
	isOtherScript bool      // the last letter was not Latin

	// These are about a word that an input method has not finished.
	gioIsForming  bool   // one that Gio talks to
	gioWasForming bool   // earlier in this frame
	formingIn     *field // one that the Keyboard talks to
}

// published is queued with the input when Gio has been told of this selection.
// Its positions count from there on.
type published key.Range

func (published) ImplementsEvent() {}

func (t *typing) inField(r key.Range) key.Range {
	return key.Range{Start: r.Start + t.offset, End: r.End + t.offset}
}

// textEvent handles what the keyboard or an input method writes.
func (v *View) textEvent(gtx layout.Context, e event.Event) {
	t := &v.typing
	f := v.page().field
	switch e := e.(type) {
	case published:
		t.gioSelection = key.Range(e)
		t.offset = 0
		t.gioWasForming = false
	case key.EditEvent:
		e.Text = desktop.AsTyped(e.Text)
		v.edit(gtx, e)
	case keyboard.Event:
		v.keyboardText(gtx, e)
	case key.SelectionEvent:
		t.gioSelection = key.Range(e)
		if placed := t.inField(t.gioSelection); !t.dropped {
			f.Select(placed.End, placed.Start)
		}
	case key.CompositionEvent:
		if t.formingIn != nil {
			break // Gio ends a word of its own whenever the caret moves
		}
		t.gioWasForming = t.gioWasForming || t.gioIsForming
		t.gioIsForming = e.Start != e.End
		f.forming = t.inField(key.Range(e))
	case key.SnippetEvent:
		f.snippet = key.Range(e)
	case key.FocusEvent:
		if t.gioIsForming {
			t.gioIsForming = false
			f.forming = key.Range{}
		}
	}
}

// admits lets typed text pick an option, or else reports whether it belongs in the field.
func (v *View) admits(gtx layout.Context, text string) bool {
	p := v.page()
	v.model.Touch()
	v.typing.noteScript(text)
	selected := p.tab.Draft().Selected
	digit := cmp.Or(desktop.DigitOf(text), v.typing.digit)
	v.typing.digit = 0
	earlier, ok := v.model.Type(text, digit, gtx.Now)
	p.followCursor = p.followCursor || !ok && !slices.Equal(selected, p.tab.Draft().Selected)
	if earlier != "" {
		v.replace(gtx, p.field.selection(), earlier)
	}
	return ok
}

func (v *View) edit(gtx layout.Context, e key.EditEvent) {
	t := &v.typing
	p := v.page()
	if !v.admits(gtx, e.Text) {
		t.dropped = true
		return
	}
	if e.Range == t.gioSelection {
		at := p.field.selection()
		t.offset = min(at.Start, at.End) - min(e.Range.Start, e.Range.End)
		e.Range = at
	} else {
		e.Range = t.inField(e.Range)
	}
	t.dropped = !v.replace(gtx, e.Range, e.Text)
}

// startWriting moves into the field for text that cannot be a pick, and reports whether the tab takes it.
func (v *View) startWriting(gtx layout.Context) bool {
	earlier, ok := v.model.StartWriting(gtx.Now)
	if earlier != "" { // on its own, as what follows may be too long
		v.replace(gtx, v.page().field.selection(), earlier)
	}
	return ok
}

// insert writes text that no key typed, such as a paste, at the caret. It is undone on its own.
func (v *View) insert(gtx layout.Context, text string) {
	if v.startWriting(gtx) {
		f := v.page().field
		f.EndStep()
		v.replace(gtx, f.selection(), text)
		f.EndStep()
	}
}

// replace puts text in the field, and reports whether it had room.
func (v *View) replace(gtx layout.Context, r key.Range, text string) bool {
	f := v.page().field
	removed := max(r.Start, r.End) - min(r.Start, r.End)
	if !v.model.Fits(f.Len()-removed+utf8.RuneCountInString(text), gtx.Now) {
		return false
	}
	f.Replace(r.Start, r.End, text)
	v.model.Write(f.Text(), gtx.Now)
	return true
}

// publishField tells the window, and so the input method, where the caret is.
func (v *View) publishField(gtx layout.Context) {
	f := v.page().field
	v.input(gtx, published(f.selection()))
	if v.Keyboard != nil {
		v.Keyboard.SetCaret(f.caret)
	}
	snippet := key.Range{Start: min(f.snippet.Start, f.snippet.End, f.Len()), End: min(max(f.snippet.Start, f.snippet.End), f.Len())}
	gtx.Execute(key.SnippetCmd{Tag: v, Snippet: key.Snippet{Range: snippet, Text: f.Slice(snippet.Start, snippet.End)}})
	gtx.Execute(key.SelectionCmd{
		Tag: v, Range: f.selection(), CompositionBounds: v.formingBounds(),
		Caret: key.Caret{Pos: layout.FPt(f.caret.Max), Ascent: float32(f.caret.Dy())},
	})
}

// formingBounds is where an input method's word is, which its candidates keep clear of.
func (v *View) formingBounds() (bounds image.Rectangle) {
	f := v.field()
	if f.forming.Start == f.forming.End {
		return image.Rectangle{}
	}
	for i, row := range f.Visible() {
		for _, box := range row.Boxes(f.forming.Start, f.forming.End) {
			bounds = bounds.Union(box.Add(f.box.Min).Add(image.Pt(0, i*v.Dp(bodyText.leading))))
		}
	}
	return bounds
}
