package sysfont

import (
	"image"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/draw"
)

// wantedStrike is the size of picture to read, in pixels per em: enough for a title on a Retina display.
const wantedStrike = 48

// A bitmap is a colour glyph as its font stores it. The zero value is none.
type bitmap struct {
	png   io.Reader
	perEm int
	// corner is the lower left one, from the glyph's origin, with y growing upwards.
	corner image.Point
}

// HasPictures reports whether the font has colour glyphs.
func (f *Font) HasPictures() bool { return f.pictures != nil }

// Picture returns a colour glyph at a size in pixels per em, placed around its origin. Other glyphs have none.
func (f *Font) Picture(id font.GID, size float64) (picture *image.RGBA, ok bool) {
	if f.pictures == nil {
		return nil, false
	}
	stored := f.pictures(id)
	if stored.perEm == 0 {
		return nil, false
	}
	source, err := png.Decode(stored.png)
	if err != nil {
		return nil, false
	}
	px := func(length int) int { return int(math.Round(float64(length) * size / float64(stored.perEm))) }
	width, height := source.Bounds().Dx(), source.Bounds().Dy()
	picture = image.NewRGBA(image.Rect(0, 0, px(width), px(height)).Add(image.Pt(px(stored.corner.X), -px(stored.corner.Y+height))))
	draw.BiLinear.Scale(picture, picture.Rect, source, source.Bounds(), draw.Src, nil)
	return picture, true
}

// bestStrike picks among the sizes in which a font has every picture: the smallest that is large enough, or else the largest.
func bestStrike(sizes []int) (best int) {
	for i, size := range sizes {
		if sizes[best] < wantedStrike && size > sizes[best] || wantedStrike <= size && size < sizes[best] {
			best = i
		}
	}
	return best
}

// applePictures reads an sbix table.
func applePictures(sbix *io.SectionReader) func(font.GID) bitmap {
	const maxStrikes, headerSize = 64, 8
	strikeAt := func(i int) int64 { return uint32At(sbix, 8+4*int64(i)) }
	sizes := make([]int, min(uint32At(sbix, 4), maxStrikes))
	for i := range sizes {
		sizes[i] = int(uint16At(sbix, strikeAt(i)))
	}
	strike := strikeAt(bestStrike(sizes))
	glyphAt := func(id int64) int64 { return strike + uint32At(sbix, strike+4+4*id) }
	return func(id font.GID) bitmap {
		start, end := glyphAt(int64(id)), glyphAt(int64(id)+1)
		if end > start && tagAt(sbix, start+4) == "dupe" { // it shares another glyph's picture
			other := uint16At(sbix, start+headerSize)
			start, end = glyphAt(other), glyphAt(other+1)
		}
		if end <= start+headerSize {
			return bitmap{}
		}
		return bitmap{
			png:    io.NewSectionReader(sbix, start+headerSize, end-start-headerSize),
			perEm:  int(uint16At(sbix, strike)),
			corner: image.Pt(int(int16(uint16At(sbix, start))), int(int16(uint16At(sbix, start+2)))),
		}
	}
}

// googlePictures reads a CBDT table, whose index is the table CBLC.
func googlePictures(cblc, cbdt *io.SectionReader) func(font.GID) bitmap {
	if cblc == nil {
		return nil
	}
	data, _ := io.ReadAll(cblc)
	index, _, err := tables.ParseCBLC(data)
	if err != nil || len(index.BitmapSizes) == 0 {
		return nil
	}
	var sizes []int
	for _, size := range index.BitmapSizes {
		sizes = append(sizes, int(size.PpemY))
	}
	strike := bestStrike(sizes)
	ranges := index.IndexSubTables[strike]
	return func(id font.GID) bitmap {
		i := slices.IndexFunc(ranges, func(r tables.BitmapSubtable) bool { return font.GID(r.FirstGlyph) <= id && id <= font.GID(r.LastGlyph) })
		if i < 0 {
			return bitmap{}
		}
		from, to := glyphPlace(ranges[i], int(id)-int(ranges[i].FirstGlyph))
		glyph := io.NewSectionReader(cbdt, int64(ranges[i].ImageDataOffset)+from, max(0, to-from))
		// Both kinds of PNG entry begin with height, width, left and top. Only their headers' lengths differ.
		header := make([]byte, map[uint16]int{17: 9, 18: 12}[ranges[i].ImageFormat])
		if _, err := io.ReadFull(glyph, header); err != nil || len(header) == 0 {
			return bitmap{}
		}
		return bitmap{png: glyph, perEm: sizes[strike], corner: image.Pt(int(int8(header[2])), int(int8(header[3]))-int(header[0]))}
	}
}

// glyphPlace is where the nth glyph of a range lies in that range's data.
func glyphPlace(r tables.BitmapSubtable, n int) (from, to int64) {
	switch index := r.IndexData.(type) {
	case tables.IndexData1:
		return int64(index.SbitOffsets[n]), int64(index.SbitOffsets[n+1])
	case tables.IndexData3:
		return int64(index.SbitOffsets[n]), int64(index.SbitOffsets[n+1])
	}
	return 0, 0
}
