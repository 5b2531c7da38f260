package gioui

import (
	"image"
	"testing"

	"gioui.org/gpu/headless"
	"gioui.org/io/key"
	"gioui.org/op"
)

// This is how frames reach the screen everywhere but on X11.
func TestGioShowsThePixelsAsTheyWerePainted(t *testing.T) {
	t.Setenv("EGL_PLATFORM", "surfaceless") // Mesa then needs no display
	surface, err := headless.NewWindow(int(widest), tallest)
	if err != nil {
		t.Fatalf("no graphics driver: %v", err)
	}
	defer surface.Release()
	s := newScreen(t, ask("a", "Some **words** 🎉"))
	var b bands
	for _, step := range []struct {
		name string
		act  func()
	}{
		{"the first frame", func() {}},
		{"no change", func() {}},
		{"a key", func() { s.typeText("x") }},
		{"a larger window", func() { s.arrive(largest()) }},
		{"the other theme", func() { s.Dark = true }},
		{"another tab", func() { s.key(key.NameTab) }},
	} {
		step.act()
		changed := s.paint()
		var ops op.Ops
		b.draw(&ops, s.painter.Pixels, changed)
		shown := image.NewRGBA(image.Rectangle{Max: surface.Size()})
		equal(t, "the frame's error", surface.Frame(&ops), nil)
		equal(t, "the screenshot's error", surface.Screenshot(shown), nil)
		for i, want := range s.painter.Pixels.Pix {
			column, row := i%s.painter.Pixels.Stride, i/s.painter.Pixels.Stride
			if got := shown.Pix[row*shown.Stride+column]; max(got, want)-min(got, want) > 1 { // the driver rounds on its way through linear light
				t.Fatalf("after %s, byte %d of row %d is %d, want %d", step.name, column, row, got, want)
			}
		}
	}
}
