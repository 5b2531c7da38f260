package typeset

import (
	"image"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	subpixels = 4    // horizontal positions per pixel
	capHeight = 0.73 // of Inter, in ems
	maxStamps = 8192
)

// A stamp is a glyph's picture, placed around its origin: an *image.Alpha to be
// tinted, an *image.RGBA for a colour emoji, or nil if there is no ink.
type stampKey struct {
	outline
	subpixel int
}

// Baseline is the height of the first baseline, which centres capitals in the line.
func (p *Paragraph) Baseline() int {
	return int((float32(p.frame.LineHeight) + capHeight*float32(p.spans[0].Size) + 1) / 2)
}

// Picture draws a line. Its bounds are its place in the paragraph.
func (p *Paragraph) Picture(line int) *image.RGBA {
	height := p.frame.LineHeight
	var ink image.Rectangle
	p.eachStamp(line, func(_ glyph, _ image.Image, box image.Rectangle) { ink = ink.Union(box) })
	// Tall scripts may overhang their line, but piled-up accents may not cover other text.
	ink = ink.Intersect(image.Rect(-height, -height/3, p.Size.X+height, height+height/3))
	picture := image.NewRGBA(ink)
	p.eachStamp(line, func(g glyph, stamp image.Image, box image.Rectangle) {
		if mask, ok := stamp.(*image.Alpha); ok {
			colour := image.NewUniform(p.spans[p.spanAt(g.from)].Color)
			draw.DrawMask(picture, box, colour, image.Point{}, mask, mask.Rect.Min, draw.Over)
		} else {
			draw.Draw(picture, box, stamp, stamp.Bounds().Min, draw.Over)
		}
	})
	picture.Rect = ink.Add(image.Pt(0, line*height))
	return picture
}

func (p *Paragraph) eachStamp(line int, do func(g glyph, stamp image.Image, box image.Rectangle)) {
	baseline := p.Baseline()
	for _, g := range p.Lines[line].glyphs {
		x := g.x + g.offset.X
		if stamp := p.setter.stamp(stampKey{g.shape, int(x&63) * subpixels / 64}); stamp != nil {
			do(g, stamp, stamp.Bounds().Add(image.Pt(x.Floor(), baseline+g.offset.Y.Round())))
		}
	}
}

func (s *Setter) stamp(key stampKey) image.Image {
	stamp, ok := s.stamps[key]
	if ok {
		return stamp
	}
	if s.stamps == nil || len(s.stamps) >= maxStamps {
		s.stamps = map[stampKey]image.Image{}
	}
	glyphs, size := s.fonts.of(key.face), float32(key.size)/64
	if glyphs.HasPictures() && key.subpixel > 0 { // a picture lies on whole pixels
		stamp = s.stamp(stampKey{outline: key.outline})
	} else if picture, ok := glyphs.Picture(key.id, float64(size)); ok {
		stamp = picture
	} else {
		stamp = fillOutline(glyphs.Outline(key.id), size/float32(key.face.Upem()), float32(key.subpixel)/subpixels)
	}
	s.stamps[key] = stamp
	return stamp
}

func fillOutline(shape font.GlyphOutline, scale, shift float32) image.Image {
	var box image.Rectangle
	for _, segment := range shape.Segments {
		for _, point := range segment.ArgsSlice() {
			at := fixed.Point26_6{X: toFixed(point.X*scale + shift), Y: toFixed(-point.Y * scale)}
			box = box.Union(image.Rect(at.X.Floor()-1, at.Y.Floor()-1, at.X.Ceil()+1, at.Y.Ceil()+1))
		}
	}
	if box.Empty() {
		return nil
	}
	pen := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, segment := range shape.Segments {
		var x, y [3]float32
		for i, point := range segment.ArgsSlice() {
			x[i], y[i] = point.X*scale+shift-float32(box.Min.X), -point.Y*scale-float32(box.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	pen.ClosePath()
	mask := image.NewAlpha(box)
	pen.DrawOp = draw.Src
	pen.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}

func toFixed(px float32) fixed.Int26_6 { return fixed.Int26_6(px * 64) }
