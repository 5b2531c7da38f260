package sysfont

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/png"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"unicode/utf16"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"
)

const (
	bellEmoji = '🔔'
	// largeStrike stands for the sizes that must stay unread.
	largeStrike = 190 << 20
)

func bigEndian(values ...any) (data []byte) {
	for _, value := range values {
		data, _ = binary.Append(data, binary.BigEndian, value)
	}
	return data
}

// strike has a square picture for glyph 1, and none for the others.
func strike(glyphs, size, padding int) []byte {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, size, size)))
	glyph := slices.Concat([]byte("\x00\x00\x00\x00png "), picture.Bytes(), make([]byte, padding))
	first := uint32(4 + 4*(glyphs+1))
	offsets := slices.Concat([]uint32{first, first}, slices.Repeat([]uint32{first + uint32(len(glyph))}, glyphs-1))
	return bigEndian(uint16(size), uint16(72), offsets, glyph)
}

// likeApplesFont makes a collection of one font, with Apple's name and kind of pictures.
func likeApplesFont(t *testing.T) []byte {
	loader, err := opentype.NewLoader(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	content := map[string][]byte{}
	for _, name := range []string{"OS/2", "head", "hhea", "hmtx", "maxp"} {
		content[name], _ = loader.RawTable(opentype.MustNewTag(name))
	}
	family := utf16.Encode([]rune(appleEmojiFamily))
	content["name"] = bigEndian([]uint16{0, 1, 18, 3, 1, 0x409, 1, uint16(2 * len(family)), 0}, family)
	content["cmap"] = bigEndian([]uint16{0, 1, 3, 10}, []uint32{12, 12 << 16, 28, 0, 1, bellEmoji, bellEmoji, 1})
	glyphs := int(binary.BigEndian.Uint16(content["maxp"][4:]))
	strikes := [][]byte{strike(glyphs, 20, 0), strike(glyphs, 160, largeStrike), strike(glyphs, 52, 0), strike(glyphs, 64, 0)}
	sbix := bigEndian([]uint16{1, 1}, uint32(len(strikes)))
	start := len(sbix) + 4*len(strikes)
	for _, s := range strikes {
		sbix = binary.BigEndian.AppendUint32(sbix, uint32(start))
		start += len(s)
	}
	content["sbix"] = append(sbix, slices.Concat(strikes...)...)

	var tables []opentype.Table
	for name, data := range content {
		tables = append(tables, opentype.Table{Tag: opentype.MustNewTag(name), Content: data})
	}
	slices.SortFunc(tables, func(a, b opentype.Table) int { return cmp.Compare(a.Tag, b.Tag) })
	const headerSize = 16
	single := opentype.WriteTTF(tables)
	for i := range tables {
		offset := single[12+16*i+8:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+headerSize)
	}
	return bigEndian([]byte("ttcf"), []uint32{1 << 16, 1, headerSize}, single)
}

func TestOneEmojiFromAHugeFontTakesLittleMemory(t *testing.T) {
	// The system's fonts are listed once per process, so the test runs in a new one.
	if os.Getenv("RING_TEST_FONT") == "" {
		home := t.TempDir()
		if err := os.Mkdir(home+"/fonts", 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(home+"/fonts/emoji.ttc", likeApplesFont(t), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command(os.Args[0], "-test.run="+t.Name())
		cmd.Env = []string{"RING_TEST_FONT=1", "HOME=" + home, "XDG_DATA_HOME=" + home}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v:\n%s", err, out)
		}
		return
	}
	var finder Finder
	finder.Find(Wish{Rune: 'α'}) // this lists the fonts

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	found := finder.Find(Wish{Rune: bellEmoji, Emoji: true})
	id, _ := found.Face.NominalGlyph(bellEmoji)
	picture, ok := found.Picture(id, 30)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("one emoji took %d kB", used>>10)
	}
	if size := found.pictures(id).perEm; size != 52 {
		t.Errorf("the picture of %d pixels was read, want 52", size)
	}
	if !ok || picture.Rect != image.Rect(0, -30, 30, 0) {
		t.Errorf("at 30 pixels it is drawn as %v", picture)
	}
}
