// Package fonttest makes a font for tests and benchmarks.
package fonttest

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/png"
	"slices"
	"unicode/utf16"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"
)

// Emoji is the one character of the font.
const Emoji = '🎉'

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

// LikeApples makes a collection of one font, with the name and the kind of pictures
// of Apple's emoji. It has Emoji at 20, 52, 64 and 160 pixels, and the last is padded.
func LikeApples(padding int) []byte {
	loader, _ := opentype.NewLoader(bytes.NewReader(goregular.TTF))
	content := map[string][]byte{}
	for _, name := range []string{"OS/2", "head", "hhea", "hmtx", "maxp"} {
		content[name], _ = loader.RawTable(opentype.MustNewTag(name))
	}
	family := utf16.Encode([]rune("Apple Color Emoji"))
	content["name"] = bigEndian([]uint16{0, 1, 18, 3, 1, 0x409, 1, uint16(2 * len(family)), 0}, family)
	content["cmap"] = bigEndian([]uint16{0, 1, 3, 10}, []uint32{12, 12 << 16, 28, 0, 1, Emoji, Emoji, 1})
	glyphs := int(binary.BigEndian.Uint16(content["maxp"][4:]))
	strikes := [][]byte{strike(glyphs, 20, 0), strike(glyphs, 160, padding), strike(glyphs, 52, 0), strike(glyphs, 64, 0)}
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
