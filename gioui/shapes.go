package gioui

import (
	"image"
	"image/color"
	"math"

	"gioui.org/f32"
	"gioui.org/unit"
)

type shapeKey struct {
	icon     *icon // or nil for a disc or a shadow
	size     image.Point
	isShadow bool
}

// shape makes the mask of a shape, given how far a point lies outside it.
func (c *canvas) shape(key shapeKey, distance func(f32.Point) float32) *image.Alpha {
	return c.shapes.get(key, func() *image.Alpha {
		mask := image.NewAlpha(image.Rectangle{Max: key.size})
		for i := range mask.Pix {
			centre := f32.Pt(float32(i%mask.Stride)+0.5, float32(i/mask.Stride)+0.5)
			mask.Pix[i] = byte(255 * min(max(0.5-distance(centre), 0), 1))
		}
		return mask
	})
}

func length(p f32.Point) float32 { return float32(math.Sqrt(float64(p.X*p.X + p.Y*p.Y))) }

func (c *canvas) fill(box image.Rectangle, ink color.NRGBA) { c.scene.Fill(box, ink) }

// rounded fills a box with round corners, which are the quarters of a disc.
func (c *canvas) rounded(box image.Rectangle, corner int, ink color.NRGBA) {
	across := min(2*corner, box.Dx(), box.Dy())
	if across <= 0 {
		c.fill(box, ink)
		return
	}
	r := float32(across) / 2
	disc := c.shape(shapeKey{size: image.Pt(across, across)}, func(p f32.Point) float32 { return length(p.Sub(f32.Pt(r, r))) - r })
	quarter := func(area image.Rectangle, x, y int) {
		defer c.scene.Clip(area)()
		c.scene.Stencil(disc, image.Pt(x, y), ink)
	}
	edge := func(row image.Rectangle, y int) {
		quarter(cutLeft(&row, across/2), box.Min.X, y)
		quarter(cutRight(&row, across-across/2), box.Max.X-across, y)
		c.fill(row, ink)
	}
	middle := box
	edge(cutTop(&middle, across/2), box.Min.Y)
	edge(cutBottom(&middle, across-across/2), box.Max.Y-across)
	c.fill(middle, ink)
}

// panel draws a rounded box with a border.
func (c *canvas) panel(box image.Rectangle, corner unit.Dp, inside, border color.NRGBA) {
	c.rounded(box, c.Dp(corner), border)
	c.rounded(box.Inset(c.line()), c.Dp(corner)-c.line(), inside)
}

// line is the width of a border: whole pixels, so that it is sharp.
func (c *canvas) line() int { return max(1, int(c.PxPerDp*float32(hairline))) }

// dot marks something unseen at x, and returns where it ends.
func (c *canvas) dot(x int, row image.Rectangle) int {
	size := c.Dp(dotSize)
	c.rounded(rect(x, centred(row, size), size, size), size, c.accentLine)
	return x + size
}
