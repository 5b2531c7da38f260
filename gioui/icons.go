package gioui

import (
	"image"
	"image/color"

	"gioui.org/f32"
)

// An icon is pen strokes on a grid of 16 by 16. A stroke is its starting point
// followed by steps: x and y for a line, or a control point and an end for a curve.
type icon [][][]float32

var (
	bellIcon = &icon{
		{{2.8, 11.5}, {4.2, 10, 4.2, 8}, {4.2, 6.2}, {4.4, 2.4, 8, 2.4}, {11.6, 2.4, 11.8, 6.2}, {11.8, 8}, {11.8, 10, 13.2, 11.5}, {2.8, 11.5}},
		{{6.5, 13.8}, {8, 14.8, 9.5, 13.8}},
	}
	closeIcon  = &icon{{{3.8, 3.8}, {12.2, 12.2}}, {{12.2, 3.8}, {3.8, 12.2}}}
	checkIcon  = &icon{{{4, 8.4}, {6.8, 11.2}, {12, 5}}}
	leftIcon   = &icon{{{10, 4}, {6, 8}, {10, 12}}}
	rightIcon  = &icon{{{6, 4}, {10, 8}, {6, 12}}}
	downIcon   = &icon{{{5, 6.8}, {8, 9.8}, {11, 6.8}}}
	copyIcon   = &icon{{{5.5, 5.5}, {13.5, 5.5}, {13.5, 13.5}, {5.5, 13.5}, {5.5, 5.5}}, {{2.5, 10.5}, {2.5, 2.5}, {10.5, 2.5}}}
	gripIcon   = &icon{{{12.5, 6}, {6, 12.5}}, {{12.5, 10.2}, {10.2, 12.5}}}
	fileIcon   = &icon{{{9.5, 2}, {3.5, 2}, {3.5, 14}, {12.5, 14}, {12.5, 5}, {9.5, 2}, {9.5, 5}, {12.5, 5}}}
	remoteIcon = &icon{{{2.5, 3.5}, {13.5, 3.5}, {13.5, 10.5}, {2.5, 10.5}, {2.5, 3.5}}, {{8, 10.5}, {8, 13.5}}, {{5, 13.5}, {11, 13.5}}}

	taskBox      = [][]float32{{4.5, 2.5}, {11.5, 2.5}, {13.5, 2.5, 13.5, 4.5}, {13.5, 11.5}, {13.5, 13.5, 11.5, 13.5}, {4.5, 13.5}, {2.5, 13.5, 2.5, 11.5}, {2.5, 4.5}, {2.5, 2.5, 4.5, 2.5}}
	openTaskIcon = &icon{taskBox}
	doneTaskIcon = &icon{taskBox, {{5.3, 8.2}, {7.2, 10.2}, {10.8, 6}}}
)

// icon draws symbol at x, centred in the height of row, and returns where it ends.
func (c *canvas) icon(symbol *icon, x int, row image.Rectangle, ink color.NRGBA) int {
	const grid, pen = 16, 1.4
	size := c.Dp(iconSize)
	scale := float32(size) / grid
	mask := c.shape(shapeKey{icon: symbol, size: image.Pt(size, size)}, func(p f32.Point) float32 {
		return (symbol.distance(p.Div(scale)) - pen/2) * scale
	})
	c.scene.Stencil(mask, image.Pt(x, centred(row, size)), ink)
	return x + size
}

// distance is how far p lies from the nearest stroke.
func (symbol icon) distance(p f32.Point) float32 {
	const piecesOfACurve = 4
	nearest := float32(unbounded)
	for _, stroke := range symbol {
		pen := f32.Pt(stroke[0][0], stroke[0][1])
		lineTo := func(to f32.Point) {
			along, off := to.Sub(pen), p.Sub(pen)
			t := (off.X*along.X + off.Y*along.Y) / (along.X*along.X + along.Y*along.Y)
			nearest = min(nearest, length(off.Sub(along.Mul(min(max(t, 0), 1)))))
			pen = to
		}
		for _, step := range stroke[1:] {
			from := pen
			first := f32.Pt(step[0], step[1])
			if len(step) == 2 {
				lineTo(first)
				continue
			}
			for i := range piecesOfACurve {
				t := float32(i+1) / piecesOfACurve
				lineTo(from.Mul((1 - t) * (1 - t)).Add(first.Mul(2 * t * (1 - t))).Add(f32.Pt(step[2], step[3]).Mul(t * t)))
			}
		}
	}
	return nearest
}
