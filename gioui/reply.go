package gioui

import (
	"image"

	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/window/editor"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

const mostFieldLines = 6 // then it scrolls

// fieldLines is how many lines the field has room for.
func fieldLines(p *page) int {
	least := 1
	if len(p.tab.Options) == 0 && len(p.tab.Files) == 0 {
		least = 2
	}
	if p.field == nil {
		return least
	}
	return max(p.field.lines, least)
}

func (v *View) fieldHeight(p *page) int {
	if !p.tab.ShowsField() {
		return 0
	}
	return v.Dp(gap) + v.Dp(rowHeight) + (fieldLines(p)-1)*v.Dp(bodyText.leading) + thumbnails{&v.canvas, p.tab}.height()
}

func promptFor(t *tabs.Tab) string {
	switch {
	case t.IsPlan():
		return "Or write what to change"
	case t.Decides() && t.IsPrompt():
		return "Or write why not"
	case len(t.Options) == 0 && len(t.Files) == 0:
		return "Write a reply"
	case len(t.Files) > 0 || t.HasSelection():
		return "Add a note (optional)"
	}
	return "Or write your own answer"
}

// drawField takes the text field off the bottom of area.
func (v *View) drawField(p *page, area *image.Rectangle) {
	if !p.tab.ShowsField() {
		return
	}
	writing := p.tab.Writing() && (v.takesKeys() || v.menu.opener.kind == onField) // its menu acts on the selection
	f := p.field
	leading := v.Dp(bodyText.leading)
	f.box = rect(area.Min.X+v.Dp(padding), 0, max(1, area.Dx()-2*v.Dp(padding)), leading)
	rows := v.field().Visible()
	f.lines = len(rows)

	box := cutBottom(area, v.fieldHeight(p))
	cutTop(&box, v.Dp(gap))
	border := v.border
	promptIndent := 0
	if writing {
		border = v.accentLine
		promptIndent = v.Dp(caretRoom)
	}
	v.panel(box, radius, v.surface, border)
	v.zone(target{kind: onField, tab: p.tab}, box, pointer.CursorText)
	files := thumbnails{&v.canvas, p.tab}
	files.draw(cutBottom(&box, files.height()))

	firstLine := narrowed(cutTop(&box, v.Dp(rowHeight)), v.Dp(padding))
	prompt := v.label(promptFor(p.tab), bodyText, v.muted, unbounded)
	if p.tab.Text == "" {
		v.write(prompt, firstLine.Min.X+promptIndent, firstLine)
	}
	f.box = rect(f.box.Min.X, centred(firstLine, leading), f.box.Dx(), len(rows)*leading)
	for i, row := range rows {
		v.drawRow(f, row, f.box.Min.Add(image.Pt(0, i*leading)), writing)
	}
	v.drawFieldThumb(f, rows[0].Start, rows[len(rows)-1].End)
}

func (v *View) drawRow(f *field, row editor.Row, at image.Point, writing bool) {
	leading := v.Dp(bodyText.leading)
	anchor, caret := f.Selection()
	if writing {
		boxes := row.Boxes(anchor, caret)
		if row.Start == row.End && min(anchor, caret) <= row.Start && row.Start < max(anchor, caret) {
			boxes = append(boxes, rect(0, 0, v.Dp(emptyLineWidth), leading))
		}
		for _, box := range boxes {
			v.fill(box.Add(at), v.selection)
		}
	}
	v.paragraph(row.Piece, at.Sub(image.Pt(0, row.Line*leading)), image.Rectangle{Min: at, Max: at})
	for _, box := range row.Boxes(f.forming.Start, f.forming.End) {
		v.fill(cutBottom(&box, v.line()).Add(at).Sub(image.Pt(0, v.line())), v.text)
	}
	if f.HasCaret(row) {
		f.caret = rect(at.X+row.X(caret), at.Y+v.line(), v.line(), leading-2*v.line())
		if writing {
			v.fill(f.caret, v.text)
		}
	}
}

// drawFieldThumb shows which part of the text is in view, by its characters.
func (v *View) drawFieldThumb(f *field, from, to int) {
	hidden := f.Len() - (to - from)
	if hidden == 0 {
		return
	}
	length := max(v.Dp(padding), f.box.Dy()*(to-from)/f.Len())
	top := f.box.Min.Y + (f.box.Dy()-length)*from/hidden
	v.rounded(rect(f.box.Max.X+v.Dp(tinyGap), top, v.Dp(thinThumbWidth), length), v.Dp(thinThumbWidth), v.outline)
}
