package typeset

import (
	"image"
	"image/color"
	"strings"
	"testing"
)

var (
	body   = Style{Size: 14, Color: color.NRGBA{A: 255}}
	mono   = Style{Font: Mono, Size: 14, Color: body.Color}
	column = Frame{Width: 200, LineHeight: 20, Justified: true}
)

func TestEmbeddedFontsServeEuropeanText(t *testing.T) {
	var s Setter
	for _, font := range []Font{Regular, Bold, Italic, Bold | Italic, Mono} {
		s.Set(column, Span{"Größe “naïve” – Łódź, Ελλάδα, Привет, Việt…\t€5 · ↑ ↓ → • ✓", Style{Font: font, Size: 14}})
	}
	if s.UsedSystemFonts() {
		t.Error("the system's fonts were loaded")
	}
}

func TestTextOutlivesAFontWithDamagedRules(t *testing.T) {
	var s Setter
	s.fonts.own(Bold).GSUB.Features = nil // its scripts still point to them
	p := s.Set(column, Span{"text", Style{Font: Bold, Size: 14}})
	if want := s.Set(column, Span{"text", body}).Size; p.Size != want {
		t.Errorf("its size is %v, want that of the regular font, %v", p.Size, want)
	}
}

func TestWrappingLosesNoCharacter(t *testing.T) {
	text := "short words then " + strings.Repeat("x", 3*longestPiece) + "\n\n" +
		strings.Repeat("  indented שלום עולם and 中文没有空格也要换行中文没有空格也要换行", 100)
	p := new(Setter).Set(column, Span{text[:11], body}, Span{text[11:], mono})
	checkFits(t, p)
	for i, r := range p.Text {
		if r != '\n' && r != ' ' && len(p.Boxes(i, i+1)) != 1 {
			t.Errorf("%q at %d is drawn %d times", r, i, len(p.Boxes(i, i+1)))
		}
	}
}

func TestRightToLeftTextKeepsItsOrderAcrossStyles(t *testing.T) {
	var s Setter
	spans := []Span{{"אחת ", body}, {"שתיים", Style{Font: Bold, Size: 14}}}
	p := s.Set(column, spans...)
	first, second := p.Boxes(p.SpanRange(0))[0], p.Boxes(p.SpanRange(1))[0]
	if first.Max.X != column.Width || second.Max.X > first.Min.X {
		t.Errorf("the first word is at %v and the second at %v", first, second)
	}
	if got := p.PositionAt(image.Pt(column.Width, 5)); got != 0 {
		t.Errorf("the right edge is position %d, want the start", got)
	}
}

func TestTabsLineUp(t *testing.T) {
	p := new(Setter).Set(column, Span{"a\tX\nabc\tX\n    X", mono})
	if a, b, c := p.Boxes(2, 3)[0], p.Boxes(8, 9)[0], p.Boxes(14, 15)[0]; a.Min.X != c.Min.X || b.Min.X != c.Min.X {
		t.Errorf("the columns are at %v, %v and %v", a, b, c)
	}
}

func TestOneLineIsCutShort(t *testing.T) {
	p := new(Setter).Set(Frame{Width: 80, LineHeight: 20, OneLine: true}, Span{strings.Repeat("word ", 40), body})
	checkFits(t, p)
	if len(p.Lines) != 1 || p.Size.X < 60 {
		t.Errorf("%d lines, %d wide", len(p.Lines), p.Size.X)
	}
}

func TestPiledUpAccentsStayNearTheirLine(t *testing.T) {
	p := new(Setter).Set(column, Span{"a" + strings.Repeat("\u0308", 60), body})
	if at := p.Picture(0).Rect.Min; at.Y < -column.LineHeight/3 {
		t.Errorf("the ink starts at %v", at)
	}
}

func checkFits(t *testing.T, p *Paragraph) {
	t.Helper()
	for _, box := range p.Boxes(0, len(p.Text)) {
		if box.Min.X < 0 || box.Max.X > p.frame.Width {
			t.Fatalf("text lies at %v, in a frame that is %d wide", box, p.frame.Width)
		}
	}
}

func TestALongParagraphHasNoSeams(t *testing.T) {
	p := new(Setter).Set(column, Span{strings.Repeat("seven77 ", longestPiece), mono})
	perLine := p.Lines[1].start
	for i, line := range p.Lines {
		if line.start != i*perLine || p.Continues(i) != (i > 0) {
			t.Fatalf("line %d starts at %d, with %d characters to a line", i, line.start, perLine)
		}
	}
}

func TestAClusterWiderThanTheFrameGoesOnBelow(t *testing.T) {
	const men = 2500
	p := new(Setter).Set(column, Span{strings.Repeat("👨\u200d", men), body})
	checkFits(t, p)
	drawn := 0
	for line := range p.Lines {
		p.eachStamp(line, func(glyph, image.Image, image.Rectangle) { drawn++ })
	}
	if drawn != men {
		t.Errorf("%d of %d are drawn", drawn, men)
	}
}

func TestAGlyphWiderThanTheFrameIsCut(t *testing.T) {
	p := new(Setter).Set(Frame{Width: 10, LineHeight: 20}, Span{"﷽", Style{Size: 40}})
	if picture := p.Picture(0); picture.Rect.Empty() || picture.Rect.Dx() > 10+2*20 {
		t.Errorf("the picture is %v", picture.Rect)
	}
}

// seen is the first line as the eye meets it, from left to right.
func seen(p *Paragraph) (text string) {
	last := -1
	for _, g := range p.Lines[0].glyphs {
		if g.from != last {
			text += string(p.Text[g.from:g.to])
		}
		last = g.from
	}
	return text
}

func TestLogicalOrderTurnsOnlyTheLettersOfAWord(t *testing.T) {
	const alef, bet, gimel, dalet, patah = "\u05d0", "\u05d1", "\u05d2", "\u05d3", "\u05b7"
	var s Setter
	for text, want := range map[string]string{
		"cat " + alef + bet + " > " + gimel + dalet: "cat " + bet + alef + " > " + dalet + gimel,
		alef + "/" + bet + " 2>&1 (" + gimel + ")":  alef + "/" + bet + " 2>&1 (" + gimel + ")",
		alef + patah + bet + "1" + gimel:            bet + alef + patah + "1" + gimel,
		"mv \u0661 > \u0662 \u0628\u062a":           "mv \u0661 > \u0662 \u062a\u0628",
		"a \u200f1 < \u200f2":                       "a \u200f1 < \u200f2",
	} {
		p := s.Set(Frame{Width: 400, LineHeight: 20, Justified: true, Mode: Logical}, Span{text, mono})
		if got := seen(p); got != want || p.Lines[0].glyphs[0].x != 0 {
			t.Errorf("%+q is seen as %+q, want %+q at the left edge", text, got, want)
		}
		for _, g := range p.Lines[0].glyphs {
			if g.rightToLeft && !isRightToLeftLetter(p.Text[g.from]) {
				t.Errorf("%+q: %q would be mirrored", text, p.Text[g.from])
			}
		}
	}
}

func TestPlainTextNeedsNoSystemFont(t *testing.T) {
	var s Setter
	p := s.Set(Frame{Width: 900, LineHeight: 20, Mode: Plain}, Span{"é\tЖ \u05d0 👨\u200d e\u0301 1\ufe0f", body})
	if got, want := seen(p), "é\tЖ <U+05D0> <U+1F468><U+200D> e<U+0301> 1<U+FE0F>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if s.UsedSystemFonts() {
		t.Error("the system's fonts were loaded")
	}
}
