package sysfont

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"

	"github.com/ring-mcp/ring-mcp/internal/sysfont/fonttest"
)

var (
	han   = Wish{Rune: '测'}
	emoji = Wish{Rune: '🎉', Emoji: true}
)

// bothWays reads the font for a wish as Ring does, and whole, as the shaping library does.
func bothWays(t *testing.T, w Wish) (*Font, *font.Face) {
	location := new(index).locate(w)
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

func TestARecentChoiceSparesTheIndex(t *testing.T) {
	file := t.TempDir() + "/new/fonts.json"
	first := Finder{File: file}
	first.Find(Wish{Rune: '∰', Emoji: true}) // which no emoji font has
	first.Find(han)
	first.Find(emoji)

	next := Finder{File: file}
	if next.Find(Wish{Rune: '试'}) == nil || next.Find(Wish{Rune: '😀', Emoji: true}).pictures == nil || next.index.fonts != nil {
		t.Errorf("the index was read, or a font is wrong: %v", next.recent.Fonts)
	}
}

func TestABadChoiceIsReplaced(t *testing.T) {
	saved := func(age time.Duration, font fontscan.Location) []byte {
		data, _ := json.Marshal(recent{Since: time.Now().Add(-age), Fonts: map[string]fontscan.Location{han.kind(): font}})
		return data
	}
	right := new(index).locate(han)
	other := fontscan.Location{File: right.File, Index: right.Index + 1}
	for name, content := range map[string][]byte{
		"garbage":           []byte("{"),
		"nothing":           []byte("null"),
		"a font that went":  saved(0, fontscan.Location{File: "/nowhere.ttf"}),
		"not a font":        saved(0, fontscan.Location{File: "/dev/null"}),
		"yesterday's":       saved(2*recentLife, other),
		"a clock set wrong": saved(-2*recentLife, other),
	} {
		file := t.TempDir() + "/fonts.json"
		if err := os.WriteFile(file, content, 0o600); err != nil {
			t.Fatal(err)
		}
		finder := Finder{File: file}
		if finder.Find(han) == nil || readRecent(file).Fonts[han.kind()] != right {
			t.Errorf("%s: the choice is now %v", name, readRecent(file).Fonts)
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
