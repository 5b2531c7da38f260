package typeset

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
)

// tangle makes runs of letters, marks and signs from scripts with rules of their own.
func tangle(random *rand.Rand) string {
	blocks := []rune{0x20, 0x300, 0x590, 0x600, 0x900, 0x980, 0xb80, 0xe00, 0xf00, 0x1000, 0x1100, 0x1780, 0x1800, 0x1f1a0, 0x1f3c0}
	glue := []rune(" \t\n\u200c\u200d\u200f\u00ad\ufe0f()1")
	block := blocks[random.IntN(len(blocks))]
	var text strings.Builder
	for range 1 + random.IntN(6) {
		var unit []rune
		for range 1 + random.IntN(4) {
			switch random.IntN(8) {
			case 0:
				unit = append(unit, glue[random.IntN(len(glue))])
			case 1:
				block = blocks[random.IntN(len(blocks))]
			default:
				unit = append(unit, block+random.Int32N(0x5f))
			}
		}
		text.WriteString(strings.Repeat(string(unit), 1<<random.IntN(10)))
	}
	return text.String()
}

func TestEveryCharacterIsDrawnWithinTheFrame(t *testing.T) {
	var s Setter
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		frame := Frame{Width: 30 + random.IntN(400), LineHeight: 20, Justified: true, Mode: Mode(random.IntN(2))}
		p := s.Set(frame, Span{tangle(random), body}, Span{tangle(random), mono})
		drawn := make([]bool, len(p.Text))
		for i, line := range p.Lines {
			for j, g := range line.glyphs {
				if right := (g.x + g.advance).Floor(); j > 0 && g.advance > 0 && right > frame.Width+body.Size {
					t.Fatalf("seed %d: line %d reaches %d in a frame of %d", seed, i, right, frame.Width)
				}
				for k := g.from; k < g.to && !drawn[k]; k++ {
					drawn[k] = true
				}
			}
		}
		for i, r := range p.Text {
			if !drawn[i] && !unicode.IsSpace(r) && !harfbuzz.IsDefaultIgnorable(r) {
				t.Fatalf("seed %d: %U at %d of %d is not drawn", seed, r, i, len(p.Text))
			}
		}
	}
}
