package scene

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{R: 255, A: 255}
	size  = image.Pt(24, 24)
)

func anyBox(t *rapid.T) image.Rectangle {
	side := rapid.IntRange(-4, 28)
	return image.Rect(side.Draw(t, "x"), side.Draw(t, "y"), side.Draw(t, "x"), side.Draw(t, "y"))
}

// anyStep is a rectangle, a stencil or a picture, within a clip.
var anyStep = rapid.Custom(func(t *rapid.T) func(*Scene) {
	box, clip := anyBox(t), anyBox(t)
	ink := color.NRGBA{G: rapid.Byte().Draw(t, "green"), A: rapid.Byte().Draw(t, "alpha")}
	mask := image.NewAlpha(box)
	for i := range mask.Pix {
		mask.Pix[i] = byte(i * 37)
	}
	picture := image.NewRGBA(rapid.SampledFrom([]image.Rectangle{box, image.Rect(1, 1, 6, 4)}).Draw(t, "picture"))
	for i := range picture.Pix {
		picture.Pix[i] = byte(i / 4 * 37)
	}
	kind := rapid.IntRange(0, 2).Draw(t, "kind")
	return func(s *Scene) {
		defer s.Clip(clip)()
		switch kind {
		case 0:
			s.Fill(box, ink)
		case 1:
			s.Stencil(mask, box.Min, ink)
		default:
			s.Show(picture, box)
		}
	}
})

func TestPaintingOnlyTheChangeGivesThePixelsOfPaintingAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var s Scene
		var kept Painter
		var steps []func(*Scene)
		shown := image.NewRGBA(image.Rectangle{Max: size})
		for range 8 {
			from := rapid.IntRange(0, len(steps)).Draw(t, "from")
			to := rapid.IntRange(from, len(steps)).Draw(t, "to")
			steps = slices.Replace(steps, from, to, rapid.SliceOfN(anyStep, 0, 3).Draw(t, "steps")...)
			s.Reset(white)
			for _, step := range steps {
				step(&s)
			}
			changed := kept.Paint(&s, size)
			Item{Place: shown.Rect, Picture: kept.Pixels}.paint(shown, changed)

			var fresh Painter
			fresh.Paint(&s, size)
			if !bytes.Equal(shown.Pix, fresh.Pixels.Pix) {
				t.Fatalf("the pixels differ after a change in %v", changed)
			}
		}
	})
}

func TestOnlyWhatChangedIsPainted(t *testing.T) {
	var s Scene
	var p Painter
	paint := func(caret int, size image.Point) image.Rectangle {
		s.Reset(white)
		restore := s.Clip(image.Rect(0, 0, 20, 8))
		s.Fill(image.Rect(caret, 5, caret+1, 10), red)
		restore()
		s.Fill(image.Rect(0, 20, 24, 24), red)
		return p.Paint(&s, size)
	}
	for _, frame := range []struct {
		caret int
		size  image.Point
		want  image.Rectangle
	}{
		{3, size, image.Rectangle{Max: size}},
		{3, size, image.Rectangle{}},
		{6, size, image.Rect(3, 5, 7, 8)},
		{6, size.Mul(2), image.Rectangle{Max: size.Mul(2)}},
	} {
		if got := paint(frame.caret, frame.size); got != frame.want {
			t.Errorf("%v changed, want %v", got, frame.want)
		}
	}
	for at, want := range map[image.Point]color.NRGBA{{6, 7}: red, {6, 8}: white, {3, 7}: white, {0, 21}: red} {
		if got := color.NRGBAModel.Convert(p.Pixels.At(at.X, at.Y)); got != want {
			t.Errorf("the pixel at %v is %v, want %v", at, got, want)
		}
	}
}
