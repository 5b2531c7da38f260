package gioui

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"gioui.org/io/key"
	"gioui.org/op"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/scene"
)

// longReport repeats no line, so that none can stand in for another.
func longReport() ring.Request {
	r := ask("Report", "Done.")
	for i := range 300 {
		r.Details += fmt.Sprintf("Step %d ran `go test` on **three** files, and found nothing wrong with any of them, 测试 🎉 %d.\n\n", i, i)
	}
	return r
}

// An uploads counts the bytes that a screen's frames hand to Gio as new textures.
type uploads struct {
	*screen
	textures
}

func (u *uploads) after(act func()) (bytes int) {
	act()
	u.frame()
	before := u.uploaded
	u.textures.paint(new(op.Ops), &u.scene)
	return u.uploaded - before
}

func atBothScales(t *testing.T, r ring.Request, test func(t *testing.T, u *uploads, line int)) {
	for _, scale := range []float32{1, 2} {
		t.Run(fmt.Sprint(scale, "x"), func(t *testing.T) {
			u := uploads{screen: newScreen(t, r)}
			u.scale = scale
			u.after(u.frame)
			test(t, &u, 4*u.size.X*u.Dp(bodyText.leading))
		})
	}
}

func TestAScrollUploadsOnlyTheLinesThatComeIntoView(t *testing.T) {
	atBothScales(t, longReport(), func(t *testing.T, u *uploads, line int) {
		window := u.uploaded
		equal(t, "the bytes of a frame with no change", u.after(func() {}), 0)
		total, most := 0, 0
		for range u.page().viewport.Dy() / 4 {
			bytes := u.after(func() { u.page().scroll += 4 })
			total, most = total+bytes, max(most, bytes)
		}
		t.Logf("the window took %d bytes, a screenful in steps of 4 pixels %d, and one step up to %d", window, total, most)
		if most == 0 || most > line || total > window*5/4 {
			t.Errorf("want up to one line, %d, for a step, and about what the window took for them all", line)
		}
	})
}

func TestAKeyUploadsOnlyItsLine(t *testing.T) {
	atBothScales(t, ask("a", "?"), func(t *testing.T, u *uploads, line int) {
		u.after(func() { u.typeText("A reply that is long enough to wrap" + strings.Repeat(", and then goes on", 12)) })
		equal(t, "the reply has several lines", u.page().field.lines > 3, true)
		bytes := u.after(func() { u.typeText("x") })
		t.Logf("a key took %d bytes", bytes)
		if bytes == 0 || bytes > line {
			t.Errorf("want up to one line, %d", line)
		}
		equal(t, "the bytes of moving the caret", u.after(func() { u.key(key.NameLeftArrow) }), 0)
	})
}

func TestOnlyWhatIsSeenOfAVeryWidePictureIsUploaded(t *testing.T) {
	var s scene.Scene
	var made textures
	s.Reset(dark.surface)
	defer s.Clip(image.Rect(0, 0, 100, 100))()
	wide := image.NewRGBA(image.Rect(0, 0, 3*longestTexture, 10))
	s.Show(wide, wide.Rect.Sub(image.Pt(longestTexture, 0)))
	made.paint(new(op.Ops), &s)
	equal(t, "the bytes", made.uploaded, 4*100*10)
}
