package gioui

import (
	"fmt"
	"image"

	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
	"github.com/ring-mcp/ring-mcp/internal/window/document"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

func (v *View) drawDocument(p *page, viewport image.Rectangle) {
	overflows := p.doc.HeightUpTo(viewport.Dy()+1) > viewport.Dy()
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
	for _, chunk := range p.doc.Across(visible) {
		v.drawShapes(p, chunk)
	}
	links := 0
	for i, chunk := range p.doc.Across(visible) { // after all shapes, as tall letters overhang their chunk
		v.drawFigures(p, chunk)
		v.drawTexts(p, i, chunk)
		v.drawLinks(p, chunk, &links)
	}
	unclip()
	v.drawScrollbar(&p.scroller, target{kind: onScrollbar, tab: p.tab})
}

func (v *View) drawShapes(p *page, chunk *document.Chunk) {
	origin := p.origin().Add(image.Pt(0, chunk.Top))
	visible := narrowed(rect(origin.X, origin.Y, p.viewport.Dx(), chunk.Height).Intersect(p.viewport), -v.Dp(margin))
	defer v.clip(visible)()
	for i := range chunk.Drawing.Shapes {
		m := &chunk.Drawing.Shapes[i]
		switch box := m.Box.Add(origin); {
		case !box.Overlaps(visible):
		case m.Task == markdown.OpenTask:
			v.icon(openTaskIcon, box.Min.X, box, m.Ink)
		case m.Task == markdown.DoneTask:
			v.icon(doneTaskIcon, box.Min.X, box, m.Ink)
		default: // a long box is cut down to what can be seen of it
			v.rounded(box.Intersect(visible.Inset(-2*m.Corner)), m.Corner, m.Ink)
		}
	}
}

func (v *View) drawTexts(p *page, index int, chunk *document.Chunk) {
	origin := p.origin().Add(image.Pt(0, chunk.Top))
	visible := p.viewport.Sub(origin)
	for i := range chunk.Drawing.Texts {
		if text := &chunk.Drawing.Texts[i]; text.Box.Overlaps(visible) {
			at := text.Box.Min.Add(origin)
			for _, box := range p.selection.Boxes(index, i, text, visible) {
				v.fill(box.Add(at), v.selection)
			}
			v.paragraph(text.Paragraph, at, p.viewport)
		}
	}
	for _, text := range chunk.Drawing.Captions {
		if text.Box.Overlaps(visible) {
			v.paragraph(text.Paragraph, text.Box.Min.Add(origin), p.viewport)
		}
	}
}

// drawLinks numbers the links in view by count, so that two with one address are two targets.
func (v *View) drawLinks(p *page, chunk *document.Chunk, count *int) {
	for _, l := range chunk.Drawing.Links {
		box := l.Box.Add(p.origin()).Add(image.Pt(0, chunk.Top))
		if !box.Overlaps(p.viewport) {
			continue
		}
		if v.zone(target{kind: onLink, tab: p.tab, index: *count, url: l.URL}, box.Intersect(p.viewport), pointer.CursorPointer) {
			v.fill(rect(box.Min.X, box.Max.Y-v.Dp(underlineRise), box.Dx(), v.line()), v.link)
		}
		*count++
	}
}

func (v *View) drawFigures(p *page, chunk *document.Chunk) {
	origin := p.origin().Add(image.Pt(0, chunk.Top))
	for _, f := range chunk.Drawing.Figures {
		frame := f.Frame.Add(origin)
		box := centredIn(frame, f.Shown)
		if !frame.Overlaps(p.viewport) {
			continue
		}
		hovered := v.zone(target{kind: onFigure, tab: p.tab, index: f.Index}, frame.Intersect(p.viewport), pointer.CursorPointer)
		v.panel(frame, radius, v.raised, v.pictureBorder(hovered))
		corner := 0
		if box.Dx() >= frame.Dx()-v.Dp(radius) && box.Dy() >= frame.Dy()-v.Dp(radius) { // it reaches the frame's corners
			corner = v.Dp(radius) - v.line()
		}
		if err := v.drawImage(imageKey{figure: figure{Picture: f.Picture, tab: p.tab}}, box, corner); err != nil {
			v.drawImageProblem(err, frame)
		}
	}
}

func (v *View) drawImageProblem(err error, frame image.Rectangle) {
	inside := frame.Inset(v.Dp(smallGap))
	lines := typeset.Frame{Width: inside.Dx(), LineHeight: v.Dp(smallText.leading), Justified: true, Align: typeset.Center}
	text := v.set(lines, v.span(fmt.Sprintf("Not shown: %v.", err), smallText, v.muted))
	v.paragraph(text, image.Pt(inside.Min.X, max(inside.Min.Y, centred(inside, text.Size.Y))), inside)
}
