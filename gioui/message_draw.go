package gioui

import (
	"image"

	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
	"github.com/ring-mcp/ring-mcp/internal/window/document"
)

func (m *message) drawMessage(c *canvas, viewport image.Rectangle) {
	overflows := m.doc.HeightUpTo(viewport.Dy()+1) > viewport.Dy()
	if overflows && (m.tab.Permission || m.tab.EndsTurn) {
		defer m.drawOutOfSight(c, cutBottom(&viewport, c.Dp(outOfSightHeight))) // once the scroll is known
	}
	viewport.Max.Y = max(viewport.Max.Y, viewport.Min.Y)
	m.viewport = viewport
	m.followScroll()
	if viewport.Empty() {
		return
	}
	visible := viewport.Sub(m.origin())
	c.zone(target{kind: onText, tab: m.tab}, rect(0, 0, visible.Dx(), m.height).Add(m.origin()).Intersect(viewport), pointer.CursorText)
	unclip := c.clip(narrowed(viewport, -c.Dp(margin)))
	for _, chunk := range m.doc.Across(visible) {
		m.drawShapes(c, chunk)
	}
	links := 0
	for i, chunk := range m.doc.Across(visible) { // after all shapes, as tall letters overhang their chunk
		m.drawFigures(c, chunk)
		m.drawTexts(c, i, chunk)
		m.drawLinks(c, chunk, &links)
	}
	unclip()
	c.drawScrollbar(&m.scroller, target{kind: onScrollbar, tab: m.tab})
}

func (m *message) drawShapes(c *canvas, chunk *document.Chunk) {
	origin := m.origin().Add(image.Pt(0, chunk.Top))
	visible := narrowed(rect(origin.X, origin.Y, m.viewport.Dx(), chunk.Height).Intersect(m.viewport), -c.Dp(margin))
	defer c.clip(visible)()
	for i := range chunk.Drawing.Shapes {
		shape := &chunk.Drawing.Shapes[i]
		switch box := shape.Box.Add(origin); {
		case !box.Overlaps(visible):
		case shape.Task == markdown.OpenTask:
			c.icon(openTaskIcon, box.Min.X, box, shape.Ink)
		case shape.Task == markdown.DoneTask:
			c.icon(doneTaskIcon, box.Min.X, box, shape.Ink)
		default: // a long box is cut down to what can be seen of it
			c.rounded(box.Intersect(visible.Inset(-2*shape.Corner)), shape.Corner, shape.Ink)
		}
	}
}

func (m *message) drawTexts(c *canvas, index int, chunk *document.Chunk) {
	origin := m.origin().Add(image.Pt(0, chunk.Top))
	visible := m.viewport.Sub(origin)
	for i := range chunk.Drawing.Texts {
		if text := &chunk.Drawing.Texts[i]; text.Box.Overlaps(visible) {
			at := text.Box.Min.Add(origin)
			for _, box := range m.selection.Boxes(index, i, text, visible) {
				c.fill(box.Add(at), c.selection)
			}
			c.paragraph(text.Paragraph, at, m.viewport)
		}
	}
	for _, text := range chunk.Drawing.Captions {
		if text.Box.Overlaps(visible) {
			c.paragraph(text.Paragraph, text.Box.Min.Add(origin), m.viewport)
		}
	}
}

// drawLinks numbers the links in view by count, so that two with one address are two targets.
func (m *message) drawLinks(c *canvas, chunk *document.Chunk, count *int) {
	for _, l := range chunk.Drawing.Links {
		box := l.Box.Add(m.origin()).Add(image.Pt(0, chunk.Top))
		if !box.Overlaps(m.viewport) {
			continue
		}
		if c.zone(target{kind: onLink, tab: m.tab, index: *count, url: l.URL}, box.Intersect(m.viewport), pointer.CursorPointer) {
			c.fill(rect(box.Min.X, box.Max.Y-c.Dp(underlineRise), box.Dx(), c.line()), c.link)
		}
		*count++
	}
}

func (m *message) drawFigures(c *canvas, chunk *document.Chunk) {
	origin := m.origin().Add(image.Pt(0, chunk.Top))
	for _, f := range chunk.Drawing.Figures {
		frame := f.Frame.Add(origin)
		box := centredIn(frame, f.Shown)
		if !frame.Overlaps(m.viewport) {
			continue
		}
		hovered := c.zone(target{kind: onFigure, tab: m.tab, index: f.Index}, frame.Intersect(m.viewport), pointer.CursorPointer)
		c.panel(frame, radius, c.raised, c.pictureBorder(hovered))
		corner := 0
		if box.Dx() >= frame.Dx()-c.Dp(radius) && box.Dy() >= frame.Dy()-c.Dp(radius) { // it reaches the frame's corners
			corner = c.Dp(radius) - c.line()
		}
		if err := c.drawImage(imageKey{figure: figure{Picture: f.Picture, tab: m.tab}}, box, corner); err != nil {
			c.drawImageProblem(err, frame)
		}
	}
}
