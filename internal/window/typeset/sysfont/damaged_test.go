package sysfont

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/goregular"
)

func TestADamagedFontCostsNeitherAPanicNorMuchMemory(t *testing.T) {
	data := slices.Clone(goregular.TTF)
	list := readDirectory(bytes.NewReader(data), 0)
	var places []int64
	for tag, record := range list.records {
		start := uint32At(list.file, record+offsetAt)
		places = append(places, record+offsetAt, record+lengthAt, record+lengthAt+2)
		if tag == "hhea" {
			places = append(places, start+34) // how many widths there are
		}
	}
	for _, place := range places {
		for _, value := range []uint16{0, 0xFFFF} {
			copy(data, goregular.TTF)
			binary.BigEndian.PutUint16(data[place:], value)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if f, err := read(bytes.NewReader(data), 0); err == nil {
				f.Face.HorizontalAdvance(1)
				f.Draws('a')
			}
			runtime.ReadMemStats(&after)
			if used := after.TotalAlloc - before.TotalAlloc; used > 32<<20 {
				t.Fatalf("with %#x at %d, reading took %d MB", value, place, used>>20)
			}
		}
	}
}

// withHugeLastGlyph pads that glyph beyond what package sfnt reads.
func withHugeLastGlyph(t *testing.T) (file []byte, last font.GID) {
	loader, _ := opentype.NewLoader(bytes.NewReader(goregular.TTF))
	content := map[string][]byte{}
	for _, tag := range loader.Tables() {
		content[tag.String()], _ = loader.RawTable(tag)
	}
	const locaIsLong = 51
	glyphs := int(binary.BigEndian.Uint16(content["maxp"][4:]))
	starts, err := tables.ParseLoca(content["loca"], glyphs, content["head"][locaIsLong] == 1)
	if err != nil {
		t.Fatal(err)
	}
	content["glyf"] = append(content["glyf"], make([]byte, largeTable)...)
	starts[glyphs] = uint32(len(content["glyf"]))
	content["loca"], _ = binary.Append(nil, binary.BigEndian, starts)
	content["head"][locaIsLong] = 1
	var all []opentype.Table
	for _, tag := range loader.Tables() {
		data := content[tag.String()]
		all = append(all, opentype.Table{Tag: tag, Content: append(data, make([]byte, -len(data)&3)...)})
	}
	file = opentype.WriteTTF(all)
	for tag, record := range readDirectory(bytes.NewReader(file), 0).records { // a length leaves out the padding
		binary.BigEndian.PutUint32(file[record+lengthAt:], uint32(len(content[tag])))
	}
	return file, font.GID(glyphs - 1)
}

func TestAGlyphThatCannotBeReadAloneIsStillDrawn(t *testing.T) {
	file, last := withHugeLastGlyph(t)
	f, err := read(bytes.NewReader(file), 0)
	if err != nil || f.outlines == nil {
		t.Fatalf("the font is not read by the glyph (%v)", err)
	}
	whole, _ := font.ParseTTF(bytes.NewReader(goregular.TTF))
	want, _ := whole.GlyphDataOutline(last)
	if got := f.Outline(last); len(got.Segments) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
