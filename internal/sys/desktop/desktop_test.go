package desktop

import (
	"image"
	"testing"

	"pgregory.net/rapid"
)

func TestAWindowIsAlwaysWholeOnItsMonitor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := func(name string, least int) image.Point {
			return image.Pt(rapid.IntRange(least, 5000).Draw(t, name+" x"), rapid.IntRange(least, 5000).Draw(t, name+" y"))
		}
		area := image.Rectangle{Max: point("monitor size", 1)}.Add(point("monitor corner", -5000))
		size, corner := point("size", 1), point("corner", -5000)
		wanted := image.Rectangle{Max: size}.Add(corner)

		moved := within(area, corner, size)
		if wanted.In(area) && moved != wanted {
			t.Errorf("%v was moved to %v although it fits in %v", wanted, moved, area)
		}
		for _, frame := range []image.Rectangle{moved, Opening{Monitor: Monitor{Area: area}, Size: size}.frame()} {
			if !frame.In(area) || frame.Size() != image.Pt(min(size.X, area.Dx()), min(size.Y, area.Dy())) {
				t.Errorf("a window of %v got %v in %v", size, frame, area)
			}
		}
	})
}
