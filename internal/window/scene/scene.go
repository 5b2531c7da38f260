// Package scene lists what a frame shows, as rectangles and pictures. Gio renders
// that list. A Painter can too, with no graphics driver.
package scene

import (
	"image"
	"image/color"
)

// A Scene is what a frame shows, from back to front. It keeps the images that
// it is given, which must not change afterwards.
type Scene struct {
	// Items starts with the background.
	Items []Item
	clip  image.Rectangle
}

// An Item is a picture, ink through a mask, or with neither a plain rectangle.
type Item struct {
	Place, Visible image.Rectangle
	Picture        *image.RGBA
	Mask           *image.Alpha
	Ink            color.NRGBA
}

// everywhere is larger than any window.
var everywhere = image.Rect(0, 0, 1<<20, 1<<20)

// Reset starts a frame with nothing but an opaque background.
func (s *Scene) Reset(background color.NRGBA) {
	clear(s.Items)
	s.Items = s.Items[:0]
	s.clip = everywhere
	s.Fill(everywhere, background)
}

// Clip hides what is added outside box, until restore is called.
func (s *Scene) Clip(box image.Rectangle) (restore func()) {
	outer := s.clip
	s.clip = outer.Intersect(box)
	return func() { s.clip = outer }
}

// Fill adds a rectangle, which should be opaque: Gio blends in another way than a Painter.
func (s *Scene) Fill(box image.Rectangle, ink color.NRGBA) { s.add(Item{Place: box, Ink: ink}) }

// Stencil adds ink where a mask lets it through. The mask's corner lies at at.
func (s *Scene) Stencil(mask *image.Alpha, at image.Point, ink color.NRGBA) {
	s.add(Item{Place: mask.Rect.Sub(mask.Rect.Min).Add(at), Mask: mask, Ink: ink})
}

// Show adds a picture, stretched to fill place. One of that very size is much quicker to paint.
func (s *Scene) Show(picture *image.RGBA, place image.Rectangle) {
	s.add(Item{Place: place, Picture: picture})
}

func (s *Scene) add(it Item) {
	it.Visible = it.Place.Intersect(s.clip)
	if !it.Visible.Empty() {
		s.Items = append(s.Items, it)
	}
}
