package scene

import (
	"image"

	"golang.org/x/image/draw"
)

// A Painter holds the pixels of the last scene that it painted. The zero value is ready.
type Painter struct {
	Pixels  *image.RGBA
	painted []Item
}

// Paint brings Pixels up to date with s, and returns the part that may have changed.
func (p *Painter) Paint(s *Scene, size image.Point) (changed image.Rectangle) {
	if p.Pixels == nil || p.Pixels.Rect.Size() != size {
		p.Pixels = image.NewRGBA(image.Rectangle{Max: size})
		p.painted = nil
	}
	changed = difference(p.painted, s.Items).Intersect(p.Pixels.Rect)
	for _, it := range s.Items {
		if area := it.Visible.Intersect(changed); !area.Empty() {
			it.paint(p.Pixels, area)
		}
	}
	clear(p.painted)
	p.painted = append(p.painted[:0], s.Items...)
	return changed
}

// difference surrounds all that lies between the start and the end that two lists share.
func difference(a, b []Item) (area image.Rectangle) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for _, items := range [][]Item{a, b} {
		for _, it := range items {
			area = area.Union(it.Visible)
		}
	}
	return area
}

func (it Item) paint(pixels *image.RGBA, area image.Rectangle) {
	offset := area.Min.Sub(it.Place.Min)
	switch {
	case it.Mask != nil:
		draw.DrawMask(pixels, area, image.NewUniform(it.Ink), image.Point{}, it.Mask, it.Mask.Rect.Min.Add(offset), draw.Over)
	case it.Picture == nil:
		draw.Draw(pixels, area, image.NewUniform(it.Ink), image.Point{}, draw.Over)
	case it.Picture.Rect.Size() == it.Place.Size():
		draw.Draw(pixels, area, it.Picture, it.Picture.Rect.Min.Add(offset), draw.Over)
	default:
		part, _ := pixels.SubImage(area).(*image.RGBA)
		draw.ApproxBiLinear.Scale(part, it.Place, it.Picture, it.Picture.Rect, draw.Over, nil)
	}
}
