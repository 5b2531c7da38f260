package picture

import (
	"image"
	"image/draw"
)

// Scaled returns the picture upright, made smaller if need be to fit in room.
func (p Picture) Scaled(room image.Point) *image.RGBA {
	return p.orientation.upright(shrink(p.pixels, p.orientation.size(Within(p.Size, room))))
}

// shrink gives each pixel the average of the area that it covers. It reads a
// strip of a row at a time: x/image/draw's smooth scalers would take half a
// gigabyte for a picture at the limit.
func shrink(from image.Image, size image.Point) *image.RGBA {
	to := image.NewRGBA(image.Rectangle{Max: size})
	bounds := from.Bounds()
	if size == bounds.Size() {
		draw.Draw(to, to.Rect, from, bounds.Min, draw.Src)
		return to
	}
	const stripWidth = 4096
	strip := image.NewRGBA(image.Rect(0, 0, stripWidth, 1))
	width, height := uint64(bounds.Dx()), uint64(bounds.Dy())
	row, sums := make([]uint64, to.Stride+4), make([]uint64, to.Stride)
	down := sharer{part: uint64(size.Y), whole: height}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		clear(row)
		across := sharer{part: uint64(size.X), whole: width}
		for x := bounds.Min.X; x < bounds.Max.X; x += stripWidth {
			draw.Draw(strip, strip.Rect, from, image.Pt(x, y), draw.Src)
			across.add(row, strip.Pix[:4*min(stripWidth, bounds.Max.X-x)])
		}
		target := down.index
		here, next := down.step()
		for i := range sums {
			sums[i] += here * row[i]
		}
		if down.index == target {
			continue
		}
		for i, sum := range sums {
			to.Pix[target*to.Stride+i] = byte((sum + width*height/2) / (width * height))
			sums[i] = next * row[i]
		}
	}
	return to
}

// A sharer shares out the source pixels along one side among the target pixels.
// Each source pixel has the weight part, and a target pixel is full at the weight whole.
type sharer struct {
	part, whole, filled uint64
	index               int
}

// step splits the next source pixel between the target pixel at index and the one after.
func (s *sharer) step() (here, next uint64) {
	s.filled += s.part
	if s.filled < s.whole {
		return s.part, 0
	}
	s.filled -= s.whole
	s.index++
	return s.part - s.filled, s.filled
}

func (s *sharer) add(row []uint64, pixels []byte) {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		target := row[4*s.index:][:8]
		here, next := s.step()
		for i, value := range pixels[:4] {
			target[i] += here * uint64(value)
			target[4+i] += next * uint64(value)
		}
	}
}
