package typeset

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// SpellUndrawn writes as code points the characters that would be drawn as a box
// or as nothing. It is for texts that must be told apart, such as options.
func (s *Setter) SpellUndrawn(text string) string {
	var out strings.Builder
	var face *font.Face
	runes := []rune(text)
	for i, r := range runes {
		face = s.fonts.pick(runes, i, Regular, face)
		hasNoShape := unicode.IsSpace(r) || unicode.IsMark(r) || harfbuzz.IsDefaultIgnorable(r)
		out.WriteString(ring.SpellOut(string(r), func(r rune) bool { return r > unicode.MaxASCII && !hasNoShape && !s.fonts.of(face).Draws(r) }))
	}
	return out.String()
}
