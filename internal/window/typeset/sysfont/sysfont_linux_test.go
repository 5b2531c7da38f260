//go:build desktop

package sysfont

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"reflect"
	"testing"

	"github.com/go-text/typesetting/font"

	"github.com/ring-mcp/ring-mcp/internal/window/typeset/sysfont/fonttest"
)

var (
	han   = Character{Rune: '测'}
	emoji = Character{Rune: '🎉', Emoji: true}
)

// bothWays reads the font for a character as Ring does, and whole, as the shaping library does.
func bothWays(t *testing.T, c Character) (*Font, *font.Face) {
	location := new(index).locate(c)
	lazy, err := open(location)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(location.File)
	whole, err := font.ParseTTC(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return lazy, whole[location.Index]
}

func TestOutlinesReadByTheGlyphAreThoseOfTheWholeFont(t *testing.T) {
	lazy, whole := bothWays(t, han)
	if lazy.outlines == nil {
		t.Fatal("the font for Chinese was read whole")
	}
	corners := func(o font.GlyphOutline) (points []image.Point) {
		for _, s := range o.Segments {
			for _, p := range s.ArgsSlice() {
				points = append(points, image.Pt(int(math.Round(float64(p.X))), int(math.Round(float64(p.Y)))))
			}
		}
		return points
	}
	for r := '一'; r < '龥'; r += 97 {
		id, _ := whole.NominalGlyph(r)
		want, _ := whole.GlyphDataOutline(id)
		if got := lazy.Outline(id); len(want.Segments) == 0 || !reflect.DeepEqual(corners(got), corners(want)) {
			t.Fatalf("%c is %v, want %v", r, got, want)
		}
	}
}

func TestPicturesReadByTheGlyphAreThoseOfTheWholeFont(t *testing.T) {
	lazy, whole := bothWays(t, emoji)
	for _, r := range "©✅🎉🚀🧪" {
		id, _ := whole.NominalGlyph(r)
		want, _ := whole.GlyphDataBitmap(id)
		got, _ := io.ReadAll(lazy.pictures(id).png)
		if _, err := png.Decode(bytes.NewReader(got)); err != nil || !bytes.Equal(got, want.Data) {
			t.Errorf("%c has another picture (%v)", r, err)
		}
		box, _ := whole.GlyphExtents(id)
		px := func(units float32) int { return int(math.Round(float64(units * 100 / float32(whole.Upem())))) }
		place := image.Rect(0, 0, px(box.Width), px(-box.Height)).Add(image.Pt(px(box.XBearing), px(-box.YBearing)))
		if picture, _ := lazy.Picture(id, 100); picture.Rect != place {
			t.Errorf("%c lies at %v, want %v", r, picture.Rect, place)
		}
	}
}

func FuzzPictures(f *testing.F) {
	whole := fonttest.LikeApples(0)
	sbix, _ := io.ReadAll(readDirectory(bytes.NewReader(whole), 0).take("sbix"))
	f.Add(sbix)
	f.Add(sbix[:100])
	f.Fuzz(func(t *testing.T, table []byte) {
		section := func() *io.SectionReader { return io.NewSectionReader(bytes.NewReader(table), 0, int64(len(table))) }
		for id := range font.GID(3) {
			if stored := applePictures(section())(id); stored.perEm > 0 {
				if data, _ := io.ReadAll(stored.png); len(data) > len(table) {
					t.Errorf("glyph %d is longer than its table", id)
				}
			}
		}
	})
}
