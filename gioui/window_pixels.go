package gioui

import (
	"image"

	"gioui.org/op"
	"gioui.org/op/paint"

	"github.com/ring-mcp/ring-mcp/internal/window/scene"
)

// show paints a scene, and hands its pixels to the system or else to Gio's next frame.
func (w *window) show(s *scene.Scene, size image.Point) {
	changed := w.painter.Paint(s, size)
	if !w.monitor.TakesPixels {
		w.bands.draw(&w.ops, w.painter.Pixels, changed)
	} else if !changed.Empty() {
		w.native.ShowPixels(w.painter.Pixels, changed)
	}
}

// bandHeight is in pixels.
const bandHeight = 128

// bands are a frame's pixels as Gio's textures, for a window that does not take
// them itself. Only the bands that have changed go to the graphics driver again.
type bands []paint.ImageOp

func (b *bands) draw(ops *op.Ops, pixels *image.RGBA, changed image.Rectangle) {
	if changed == pixels.Rect { // as it is at a new size
		*b = make(bands, (pixels.Rect.Dy()+bandHeight-1)/bandHeight)
	}
	for i := range *b {
		band, area := &(*b)[i], rect(0, i*bandHeight, pixels.Rect.Dx(), bandHeight).Intersect(pixels.Rect)
		if area.Overlaps(changed) {
			own := image.NewRGBA(area.Sub(area.Min)) // Gio's images must never change
			copy(own.Pix, pixels.Pix[pixels.PixOffset(0, area.Min.Y):])
			*band = paint.NewImageOp(own)
			band.Filter = paint.FilterNearest
		}
		offset := op.Offset(area.Min).Push(ops)
		band.Add(ops)
		paint.PaintOp{}.Add(ops)
		offset.Pop()
	}
}
