package gioui

import (
	"image"
	"image/color"

	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/scene"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A canvas measures and draws in the window's pixels.
type canvas struct {
	unit.Metric
	*palette
	// scene gets what is seen, and ops the areas that take input.
	scene   scene.Scene
	ops     *op.Ops
	targets *targets

	setter   typeset.Setter
	labels   cache[labelKey, *typeset.Paragraph]
	pictures cache[lineKey, *image.RGBA]
	shapes   cache[shapeKey, *image.Alpha]
	images   images
}

func (c *canvas) beginFrame() {
	c.scene.Reset(c.surface)
	c.targets.zones = c.targets.zones[:0]
	c.images.wanted = nil
}

func (c *canvas) endFrame() {
	c.labels.endFrame()
	c.pictures.endFrame()
	c.shapes.endFrame()
}

type labelKey struct {
	frame typeset.Frame
	span  typeset.Span
}

type lineKey struct {
	paragraph *typeset.Paragraph
	line      int
}

// unbounded is a width that no label reaches.
const unbounded = 1 << 20

func (c *canvas) span(text string, style textStyle, ink color.NRGBA) typeset.Span {
	return typeset.Span{Text: text, Style: typeset.Style{Font: style.font, Size: c.Dp(style.size), Color: ink}}
}

// set lays out a short text. Whoever wrote it, it can neither break lines nor disguise itself.
func (c *canvas) set(frame typeset.Frame, span typeset.Span) *typeset.Paragraph {
	return c.labels.get(labelKey{frame, span}, func() *typeset.Paragraph {
		span.Text = ring.RevealLine(span.Text)
		return c.setter.Set(frame, span)
	})
}

// label sets one line, cut short at width.
func (c *canvas) label(text string, style textStyle, ink color.NRGBA, width int) *typeset.Paragraph {
	return c.set(typeset.Frame{Width: width, LineHeight: c.Dp(style.leading), OneLine: true, Mode: style.mode}, c.span(text, style, ink))
}

// write draws a label at x, centred in the height of row, and returns where it ends.
func (c *canvas) write(p *typeset.Paragraph, x int, row image.Rectangle) int {
	c.paragraph(p, image.Pt(x, centred(row, p.Size.Y)), row)
	return x + p.Size.X
}

// paragraph draws the lines of p that are within the height of visible.
func (c *canvas) paragraph(p *typeset.Paragraph, at image.Point, visible image.Rectangle) {
	for line := p.LineAt(visible.Min.Y - at.Y); line <= p.LineAt(visible.Max.Y-at.Y); line++ {
		picture := c.pictures.get(lineKey{p, line}, func() *image.RGBA { return p.Picture(line) })
		c.scene.Show(picture, picture.Rect.Add(at))
	}
}

// clip confines what is drawn, and what takes input, to box until restore is called.
func (c *canvas) clip(box image.Rectangle) (restore func()) {
	input := clip.Rect(box).Push(c.ops)
	restoreScene := c.scene.Clip(box)
	return func() {
		restoreScene()
		input.Pop()
	}
}

// keycap draws the name of a key at x, and returns where it ends.
func (c *canvas) keycap(name string, x int, row image.Rectangle, background color.NRGBA) int {
	label := c.label(name, keyText, c.muted, unbounded)
	box := rect(x, centred(row, c.Dp(chipHeight)), max(c.Dp(chipHeight), label.Size.X+c.Dp(keycapPadding)), c.Dp(chipHeight))
	c.panel(box, chipRadius, background, c.border)
	c.write(label, x+(box.Dx()-label.Size.X)/2, box)
	return box.Max.X
}

func rect(x, y, width, height int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+width, y+height)}
}

// centred is the top of something of the given height, in the middle of row.
func centred(row image.Rectangle, height int) int { return row.Min.Y + (row.Dy()-height)/2 }

// cutTop takes a band off the top of area.
func cutTop(area *image.Rectangle, height int) image.Rectangle {
	band := rect(area.Min.X, area.Min.Y, area.Dx(), height)
	area.Min.Y += height
	return band
}

// cutBottom takes a band off the bottom of area.
func cutBottom(area *image.Rectangle, height int) image.Rectangle {
	area.Max.Y -= height
	return rect(area.Min.X, area.Max.Y, area.Dx(), height)
}

// cutLeft takes a column off the left of area.
func cutLeft(area *image.Rectangle, width int) image.Rectangle {
	column := rect(area.Min.X, area.Min.Y, width, area.Dy())
	area.Min.X += width
	return column
}

// cutRight takes a column off the right of area.
func cutRight(area *image.Rectangle, width int) image.Rectangle {
	area.Max.X -= width
	return rect(area.Max.X, area.Min.Y, width, area.Dy())
}

// narrowed moves both sides of box inwards.
func narrowed(box image.Rectangle, by int) image.Rectangle {
	return rect(box.Min.X+by, box.Min.Y, box.Dx()-2*by, box.Dy())
}

func centredIn(box image.Rectangle, size image.Point) image.Rectangle {
	return rect(box.Min.X+(box.Dx()-size.X)/2, centred(box, size.Y), size.X, size.Y)
}
