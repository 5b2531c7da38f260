package sysfont

import (
	"io"
	"log"
	"os"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

const appleEmojiFamily = "Apple Color Emoji"

// An index ranks the installed fonts. It is read at first use.
type index struct {
	fonts *fontscan.FontMap
	query query // what fonts was last asked for
}

type query struct {
	emoji, bold bool
	script      language.Script
}

func readIndex() *fontscan.FontMap {
	quiet := log.New(io.Discard, "", 0)
	fonts := fontscan.NewFontMap(quiet)
	cache, err := os.UserCacheDir()
	if err != nil || !isWritable(cache) { // the library gives no fonts unless it can save their list
		cache, _ = os.MkdirTemp("", "ring-fonts-")
		defer os.RemoveAll(cache)
	}
	_ = fonts.UseSystemFonts(cache) // without them, text is drawn as boxes
	installed, _ := fontscan.SystemFonts(quiet, cache)
	// The library reads all of any font that it picks, unless it has a face for that font already.
	for _, f := range installed {
		fonts.AddFace(font.NewFace(&font.Font{Cmap: noCharacters{}}), f.Location, font.Description{})
	}
	return fonts
}

func isWritable(folder string) bool {
	_ = os.MkdirAll(folder, 0o700) // a failure shows in the next step
	trial, err := os.MkdirTemp(folder, "ring-fonts-")
	return err == nil && os.Remove(trial) == nil
}

// locate returns the best font that has the character, or else any.
func (x *index) locate(c Character) fontscan.Location {
	if x.fonts == nil {
		x.fonts = readIndex()
	}
	if q := (query{c.Emoji, c.Bold, c.script()}); q != x.query { // ranking again takes milliseconds
		x.query = q
		x.fonts.SetQuery(q.wanted())
		x.fonts.SetScript(q.script)
	}
	face := x.fonts.ResolveFace(c.Rune)
	if face == nil {
		return fontscan.Location{}
	}
	return x.fonts.FontLocation(face.Font)
}

func (q query) wanted() fontscan.Query {
	wanted := fontscan.Query{Families: []string{fontscan.SansSerif}}
	switch {
	case q.emoji:
		return fontscan.Query{Families: []string{appleEmojiFamily, "Segoe UI Emoji", "Noto Color Emoji", fontscan.Emoji}}
	case q.script == language.Thai:
		// Unasked, the index picks Noto Looped Thai, whose tone marks land inside the vowels.
		wanted.Families = []string{"Noto Sans Thai", fontscan.SansSerif}
	}
	if q.bold {
		wanted.Aspect.Weight = font.WeightBold
	}
	return wanted
}

// noCharacters is an empty character map, and its iterator.
type noCharacters struct{}

func (noCharacters) Iter() font.CmapIter          { return noCharacters{} }
func (noCharacters) Lookup(rune) (font.GID, bool) { return 0, false }
func (noCharacters) Next() bool                   { return false }
func (noCharacters) Char() (rune, font.GID)       { return 0, 0 }
