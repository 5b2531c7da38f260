//go:build desktop

package gioui

import (
	"fmt"
	"image"
	"testing"

	"gioui.org/gpu/headless"
	"gioui.org/io/key"
	"gioui.org/op"

	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

// Gio blends in linear light, so soft edges cannot be the same on every background.
// Without forLinearLight, those of text are up to 70 levels apart.
func TestGioAndThePainterGiveTheSamePicture(t *testing.T) {
	t.Setenv("EGL_PLATFORM", "surfaceless") // Mesa then needs no display
	edit := permissionFor("/src/api.go")
	edit.Diff = diff.Patch("-\tlimit := pageSize(20) + 1\n+\tlimit := pageSize(25) + 1\n")
	for _, scale := range []float32{1, 1.5, 2} {
		for _, isDark := range []bool{false, true} {
			t.Run(fmt.Sprint(scale, "x dark=", isDark), func(t *testing.T) {
				s := newScreen(t, ask("a", "Some **words**, `code`, https://example.com and 🎉\n- [x] done", "One", "Two"), edit, longReport())
				s.scale, s.Dark = scale, isDark
				var made textures
				for _, step := range []struct {
					name string
					act  func()
				}{
					{"the first frame", func() {}},
					{"a pick", func() { s.typeText("1") }},
					{"a diff", func() { s.key(key.NameTab) }},
					{"a long report", func() { s.key(key.NameTab) }},
					{"a scroll", func() { s.page().scroll += 7 }},
					{"a menu", func() { s.key(nameMenu) }},
					{"closing it", func() { s.key(key.NameEscape) }},
					{"a stretched picture", func() {}},
				} {
					step.act()
					s.frame()
					if step.name == "a stretched picture" {
						s.scene.Show(gradient(), rect(30, 50, 300, 170))
					}
					s.painter.Paint(&s.scene, s.size)
					worst, noticeable := compare(renderWithGio(t, &made, s), s.painter.Pixels)
					if worst > 40 || noticeable > 0.005 {
						t.Errorf("after %s, colours differ by up to %d levels, and %.2f%% of them by over 4", step.name, worst, 100*noticeable)
					}
				}
			})
		}
	}
}

func gradient() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 64, 64))
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{byte(i % picture.Stride), byte(4 * (i / picture.Stride)), 0, 255})
	}
	return picture
}

func renderWithGio(t *testing.T, made *textures, s *screen) *image.RGBA {
	surface, err := headless.NewWindow(s.size.X, s.size.Y)
	if err != nil {
		t.Fatalf("no graphics driver: %v", err)
	}
	defer surface.Release()
	var ops op.Ops
	made.paint(&ops, &s.scene)
	shown := image.NewRGBA(image.Rectangle{Max: s.size})
	equal(t, "the frame's error", surface.Frame(&ops), nil)
	equal(t, "the screenshot's error", surface.Screenshot(shown), nil)
	return shown
}

// compare returns the largest difference in a colour, and the share of colours that differ by over 4 levels.
func compare(a, b *image.RGBA) (worst byte, noticeable float64) {
	for i, level := range a.Pix {
		difference := max(level, b.Pix[i]) - min(level, b.Pix[i])
		worst = max(worst, difference)
		if difference > 4 {
			noticeable++
		}
	}
	return worst, noticeable / float64(len(a.Pix))
}
