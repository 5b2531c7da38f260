package sysfont

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// largeTable is the size from which a font's outlines stay in its file.
const largeTable = 2 << 20

// unusedTables hold vertical metrics, the glyphs' names, and kinds of picture that Ring does not draw.
var unusedTables = []string{"vmtx", "post", "EBDT", "EBLC", "bdat", "bloc", "SVG "}

// A Font is a face to shape text with, and the looks of its glyphs. The shaping
// library would hold them all in memory: 15 MB for Chinese, and 180 MB for
// Apple's emoji. So it never sees the large tables, and they are read by the glyph.
type Font struct {
	Face *font.Face

	outlines *sfnt.Font // nil if Face has them
	pictures func(font.GID) bitmap
	// whole reads all outlines, for a glyph that outlines cannot give.
	whole func() (*font.Face, error)
}

// open keeps the file open for good.
func open(at fontscan.Location) (*Font, error) {
	file, err := os.Open(at.File)
	if err != nil {
		return nil, err
	}
	f, err := read(file, int(at.Index))
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return f, nil
}

func read(file io.ReaderAt, index int) (f *Font, err error) {
	f = &Font{}
	tables := readDirectory(file, index)
	if tables.overrunsFile() {
		return nil, errors.New("the font is cut short or damaged")
	}
	for _, tag := range unusedTables {
		tables.take(tag)
	}
	if sbix := tables.take("sbix"); sbix != nil {
		f.pictures = applePictures(sbix)
	} else if data := tables.take("CBDT"); data != nil {
		f.pictures = googlePictures(tables.take("CBLC"), data)
	}
	if tables.size("CFF ")+tables.size("glyf") > largeTable {
		if collection, err := sfnt.ParseCollectionReaderAt(file); err == nil {
			f.outlines, _ = collection.Font(index) // it reads fewer kinds of font than the shaping library
		}
	}
	if f.outlines != nil {
		withOutlines := *tables
		f.whole = sync.OnceValues(func() (*font.Face, error) { return readFace(withOutlines.rest(), index) })
		tables.take("CFF ")
		tables.take("glyf")
		tables.take("loca")
	}
	f.Face, err = readFace(tables.rest(), index)
	return f, err
}

// readFace covers for the shaping library, which panics on some damaged fonts.
func readFace(file opentype.Resource, index int) (face *font.Face, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the font is damaged: %v", cause)
		}
	}()
	loaders, err := opentype.NewLoaders(file)
	if err != nil {
		return nil, err
	}
	if index >= len(loaders) {
		return nil, errors.New("the font has changed since it was indexed")
	}
	parsed, err := font.NewFont(loaders[index])
	if err != nil {
		return nil, err
	}
	face = font.NewFace(parsed)
	face.HorizontalAdvance(0) // this panics if the font has no widths
	return face, nil
}

// has is false for no font.
func (f *Font) has(r rune) bool {
	if f == nil {
		return false
	}
	_, ok := f.Face.NominalGlyph(r)
	return ok
}

// Draws reports whether a character has ink. The emoji of a COLRv1 font have none that Ring can draw.
func (f *Font) Draws(r rune) bool {
	if !f.has(r) {
		return false
	}
	id, _ := f.Face.NominalGlyph(r)
	return f.pictures != nil && f.pictures(id).perEm > 0 || len(f.Outline(id).Segments) > 0
}

// Outline is a glyph's shape, in the font's units.
func (f *Font) Outline(id font.GID) (outline font.GlyphOutline) {
	if f.outlines == nil {
		outline, _ = f.Face.GlyphDataOutline(id)
		return outline
	}
	segments, err := f.outlines.LoadGlyph(nil, sfnt.GlyphIndex(id), fixed.Int26_6(f.outlines.UnitsPerEm()), nil)
	if err != nil { // it lacks some of CFF's curves, and some ways to join parts
		if face, err := f.whole(); err == nil {
			outline, _ = face.GlyphDataOutline(id)
		}
		return outline
	}
	for _, s := range segments {
		segment := opentype.Segment{Op: opentype.SegmentOp(s.Op)} // both libraries number them alike
		for i, point := range s.Args {
			segment.Args[i] = opentype.SegmentPoint{X: float32(point.X), Y: -float32(point.Y)}
		}
		outline.Segments = append(outline.Segments, segment)
	}
	return outline
}
