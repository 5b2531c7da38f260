package picture

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
)

const (
	jpegQuality = 85
	// leastSide is where a picture stops being worth sending.
	leastSide = 64
)

// Fit returns the picture as a PNG or JPEG of at most so many pixels a side and
// so many bytes. If a PNG is too long it tries a JPEG, and then a smaller one.
func Fit(data []byte, side, limit int) (fitted []byte, mimeType string, err error) {
	p, err := Decode(data) // even if it fits: a model's API refuses the whole conversation over a damaged one
	if err != nil {
		return nil, "", err
	}
	if (p.Format == "png" || p.Format == "jpeg") && p.orientation <= 1 && max(p.Size.X, p.Size.Y) <= side && len(data) <= limit {
		return data, "image/" + p.Format, nil
	}
	pixels := p.Scaled(image.Pt(side, side))
	if p.Format != "jpeg" {
		exact := limitedBuffer{limit: limit}
		if png.Encode(&exact, pixels) == nil {
			return exact.data, "image/png", nil
		}
	}
	opaque := onWhite(pixels)
	for pixels = opaque; ; {
		var out bytes.Buffer
		if err := jpeg.Encode(&out, pixels, &jpeg.Options{Quality: jpegQuality}); err != nil {
			return nil, "", err
		}
		if out.Len() <= limit {
			return out.Bytes(), "image/jpeg", nil
		}
		scale := 0.95 * math.Sqrt(float64(max(0, limit))/float64(out.Len()))
		side = int(float64(max(pixels.Rect.Dx(), pixels.Rect.Dy())) * scale)
		if side < leastSide {
			return nil, "", errNoRoom
		}
		pixels = shrink(opaque, Within(opaque.Rect.Size(), image.Pt(side, side)))
	}
}

func onWhite(pixels *image.RGBA) *image.RGBA {
	opaque := image.NewRGBA(pixels.Rect)
	draw.Draw(opaque, opaque.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(opaque, opaque.Rect, pixels, image.Point{}, draw.Over)
	return opaque
}

var errNoRoom = errors.New("there is no room for it")

// A limitedBuffer stops an encoder as soon as its output is too long.
type limitedBuffer struct {
	data  []byte
	limit int
}

func (b *limitedBuffer) Write(more []byte) (int, error) {
	if len(b.data)+len(more) > b.limit {
		return 0, errNoRoom
	}
	b.data = append(b.data, more...)
	return len(more), nil
}
