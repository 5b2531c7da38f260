// Package scene turns a frame's rectangles and pictures into pixels, and paints
// only what differs from the frame before. A window then needs no graphics
// driver, whose loading takes longer than all the rest of its start.
package scene

import (
	"image"
	"image/color"
)

// A Scene is what a frame shows, from back to front. It keeps the images that
// it is given, which must not change afterwards.
type Scene struct {
	items []item
	clip  image.Rectangle
}

// An item is a picture, ink through a mask, or with neither a plain rectangle.
type item struct {
	place, visible image.Rectangle
	picture        *image.RGBA
	mask           *image.Alpha
	ink            color.NRGBA
}

// everywhere is larger than any window.
var everywhere = image.Rect(0, 0, 1<<20, 1<<20)

// Reset starts a frame with nothing but an opaque background.
func (s *Scene) Reset(background color.NRGBA) {
	clear(s.items)
	s.items = s.items[:0]
	s.clip = everywhere
	s.Fill(everywhere, background)
}

// Clip hides what is added outside box, until restore is called.
func (s *Scene) Clip(box image.Rectangle) (restore func()) {
	outer := s.clip
	s.clip = outer.Intersect(box)
	return func() { s.clip = outer }
}

// Fill adds a rectangle.
func (s *Scene) Fill(box image.Rectangle, ink color.NRGBA) { s.add(item{place: box, ink: ink}) }

// Stencil adds ink where a mask lets it through. The mask's corner lies at at.
func (s *Scene) Stencil(mask *image.Alpha, at image.Point, ink color.NRGBA) {
	s.add(item{place: mask.Rect.Sub(mask.Rect.Min).Add(at), mask: mask, ink: ink})
}

// Show adds a picture, stretched to fill place. One of that very size is much quicker to paint.
func (s *Scene) Show(picture *image.RGBA, place image.Rectangle) {
	s.add(item{place: place, picture: picture})
}

func (s *Scene) add(it item) {
	it.visible = it.place.Intersect(s.clip)
	if !it.visible.Empty() {
		s.items = append(s.items, it)
	}
}
