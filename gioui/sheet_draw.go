package gioui

import (
	"image"

	"gioui.org/io/pointer"
)

func (v *View) drawSheet(p *page, viewport image.Rectangle) {
	overflows := p.sheet.heightUpTo(viewport.Dy()+1) > viewport.Dy()
	if overflows && p.tab.Permission {
		defer v.drawOutOfSight(p, cutBottom(&viewport, v.Dp(outOfSightHeight))) // once the scroll is settled
	}
	viewport.Max.Y = max(viewport.Max.Y, viewport.Min.Y)
	p.viewport = viewport
	p.settle()
	if viewport.Empty() {
		return
	}
	visible := viewport.Sub(p.origin())
	v.zone(target{kind: onText, tab: p.tab}, rect(0, 0, visible.Dx(), p.height).Add(p.origin()).Intersect(viewport), pointer.CursorText)
	unclip := v.clip(narrowed(viewport, -v.Dp(margin)))
	for _, piece := range p.sheet.across(visible) {
		v.drawMarks(p, piece)
	}
	links := 0
	for i, piece := range p.sheet.across(visible) { // after all marks, as tall letters overhang their piece
		v.drawFigures(p, piece)
		v.drawTexts(p, i)
		v.drawLinks(p, piece, &links)
	}
	unclip()
	v.drawScrollbar(&p.scroller, target{kind: onScrollbar, tab: p.tab})
}

func (v *View) drawMarks(p *page, piece *piece) {
	origin := p.origin().Add(image.Pt(0, piece.top))
	visible := narrowed(rect(origin.X, origin.Y, p.viewport.Dx(), piece.height).Intersect(p.viewport), -v.Dp(margin))
	defer v.clip(visible)()
	for i := range piece.drawing.marks {
		m := &piece.drawing.marks[i]
		switch box := m.box.Add(origin); {
		case !box.Overlaps(visible):
		case m.icon != nil:
			v.icon(m.icon, box.Min.X, box, m.ink)
		default: // a long box is cut down to what can be seen of it
			v.rounded(box.Intersect(visible.Inset(-2*m.corner)), m.corner, m.ink)
		}
	}
}

func (v *View) drawTexts(p *page, index int) {
	piece := &p.sheet.pieces[index]
	origin := p.origin().Add(image.Pt(0, piece.top))
	visible := p.viewport.Sub(origin)
	for i := range piece.drawing.passages {
		if text := &piece.drawing.passages[i]; text.box.Overlaps(visible) {
			at := text.box.Min.Add(origin)
			for _, box := range p.selection.boxes(place{index, i, 0}, text, visible) {
				v.fill(box.Add(at), v.selection)
			}
			v.paragraph(text.Paragraph, at, p.viewport)
		}
	}
	for _, text := range piece.drawing.captions {
		if text.box.Overlaps(visible) {
			v.paragraph(text.Paragraph, text.box.Min.Add(origin), p.viewport)
		}
	}
}

// drawLinks numbers the links in view by count, so that two with one address are two targets.
func (v *View) drawLinks(p *page, piece *piece, count *int) {
	for _, l := range piece.drawing.links {
		box := l.box.Add(p.origin()).Add(image.Pt(0, piece.top))
		if !box.Overlaps(p.viewport) {
			continue
		}
		if v.zone(target{kind: onLink, tab: p.tab, index: *count, url: l.url}, box.Intersect(p.viewport), pointer.CursorPointer) {
			v.fill(rect(box.Min.X, box.Max.Y-v.Dp(underlineRise), box.Dx(), v.line()), v.link)
		}
		*count++
	}
}
