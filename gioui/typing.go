package gioui

import (
	"image"
	"slices"
	"unicode/utf8"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// textCame writes at the caret, or over the word that an input method is forming.
func (v *View) textCame(gtx layout.Context, t textInput) {
	f := v.page().field
	formingIn, replaced := v.formingIn, f.forming
	v.leaveWord()
	if t.text == "" && t.moveStart >= 0 && formingIn == nil {
		return
	}
	isAdmitted := v.model.Admits(tabs.Input{Act: tabs.Edits, Repeats: t.repeats}, gtx.Now)
	if !isAdmitted || formingIn != nil && formingIn != f || !v.belongsInField(gtx, t) {
		v.dropText(t)
		return
	}
	if formingIn == nil {
		replaced = ordered(f.selection())
	}
	replaced.Start = max(0, replaced.Start+t.moveStart)
	replaced.End = max(0, replaced.End+t.moveEnd)
	if !v.replace(gtx, replaced, t.text) {
		v.dropText(t)
	} else if t.forming > 0 {
		end := replaced.Start + utf8.RuneCountInString(t.text)
		v.formingIn = f
		f.forming = key.Range{Start: end - t.forming, End: end}
		f.Select(end-t.caretBack, end-t.caretBack)
	}
}

// belongsInField lets typed text pick an option, and reports false if it has, or if the tab takes no text.
func (v *View) belongsInField(gtx layout.Context, t textInput) bool {
	if t.forming > 0 {
		return v.startWriting(gtx)
	}
	p := v.page()
	selected := p.tab.Draft().Selected
	earlier, ok := v.model.Type(t.text, t.digit, gtx.Now)
	p.followCursor = p.followCursor || !ok && !slices.Equal(selected, p.tab.Draft().Selected)
	if earlier != "" {
		v.replace(gtx, p.field.selection(), earlier)
	}
	return ok
}

// leaveWord makes the word that was being formed ordinary text.
func (v *View) leaveWord() {
	if v.formingIn != nil {
		v.formingIn.forming = key.Range{}
		v.formingIn = nil
	}
}

// endWord is for a key or a click that may take the caret away from that word. Gio sees to
// that where it reads the keys. If the input method has gone on with the word since, it is too late.
func (v *View) endWord() {
	isText := func(e event.Event) bool { _, is := e.(textInput); return is }
	if v.formingIn != nil && v.Keyboard != nil && !slices.ContainsFunc(v.inputs.pending, isText) {
		v.leaveWord()
		v.Keyboard.EndWord()
	}
}

// dropText tells the input method that its word did not reach a field.
func (v *View) dropText(t textInput) {
	if t.forming > 0 && v.Keyboard != nil {
		v.Keyboard.EndWord()
	}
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
	v.inputs.gio.published(f.selection())
	if v.Keyboard != nil {
		v.Keyboard.SetCaret(f.caret)
	}
	snippet := ordered(v.inputs.gio.snippet)
	snippet = key.Range{Start: min(snippet.Start, f.Len()), End: min(snippet.End, f.Len())}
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
