// Package typeset shapes, wraps and rasterises styled text, with embedded fonts
// first and the system's for other scripts and emoji. Gio sets text in one
// style at a time and traces every outline again in each frame; here a
// paragraph mixes styles and directions, and each line becomes a picture once.
package typeset

import (
	"image"
	"image/color"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

const (
	tabStop = 4
	// longestPiece is how many characters are shaped and wrapped at once. Both
	// take quadratic time on some text, such as one endless word or cluster.
	longestPiece = 1024
	// cachedFonts is more than a system has scripts. Preparing a font for
	// shaping takes milliseconds, so text must not be able to evict one.
	cachedFonts = 1024
)

// A Style is how a span looks. Lengths are in pixels.
type Style struct {
	Font  Font
	Size  int
	Color color.NRGBA
	// Padding is room left at both ends of the span.
	Padding int
}

// A Span is text in one style.
type Span struct {
	Text string
	Style
}

// A Frame is the space that a paragraph is set in.
type Frame struct {
	Width, LineHeight int
	// OneLine cuts the text short with an ellipsis, where it would wrap.
	OneLine bool
	// Code keeps every line left to right, and indents a wrapped line as far as its start.
	Code bool
	// Justified moves right-to-left lines to the right edge.
	Justified bool
	Align     Align
	Mode      Mode
	// Editing is for a piece of a text field. Spaces at the end of a line keep
	// their width, and RightToLeft gives the direction, which the piece cannot tell.
	Editing, RightToLeft bool
}

// Align is where a line lies in its frame.
type Align uint8

// The alignments. With Start, Frame.Justified decides.
const (
	Start Align = iota
	Left
	Center
	Right
)

// A Setter sets text. The zero value is ready. One goroutine owns it.
type Setter struct {
	fonts     fonts
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
	stamps    map[stampKey]image.Image
	advances  [Mono + 1][utf8.RuneSelf]float32 // in ems, once measured
}

// Set lays out spans, of which there is at least one. A "\n" starts a new line.
func (s *Setter) Set(frame Frame, spans ...Span) *Paragraph {
	s.shaper.SetFontCacheSize(cachedFonts)
	p := &Paragraph{setter: s, frame: frame, spans: spans}
	for _, span := range spans {
		if frame.Mode == Plain {
			span.Text = s.fonts.spellOut(span)
		}
		p.Text = append(p.Text, []rune(span.Text)...)
		p.ends = append(p.ends, len(p.Text))
	}
	for start := 0; start <= len(p.Text); {
		length := slices.Index(p.Text[start:], '\n')
		if length < 0 {
			length = len(p.Text) - start
		}
		s.wrap(p, start, p.Text[start:start+length])
		start += length + 1
	}
	p.Size.Y = len(p.Lines) * frame.LineHeight
	return p
}

// wrap adds the lines of text, which has no line break and begins at start.
func (s *Setter) wrap(p *Paragraph, start int, text []rune) {
	if len(text) == 0 {
		p.addLine(start, nil, Left, 0)
		return
	}
	config := shaping.WrapConfig{Direction: di.DirectionLTR, DisableTrailingWhitespaceTrim: p.frame.Editing}
	rightToLeft := p.frame.Mode == Natural && !p.frame.Code && StartsRightToLeft(string(text[:min(len(text), longestPiece)]))
	if p.frame.Editing {
		rightToLeft = p.frame.RightToLeft
	}
	if rightToLeft {
		config.Direction = di.DirectionRTL
	}
	align := p.frame.Align
	if align == Start && rightToLeft && p.frame.Justified {
		align = Right
	}
	if p.frame.OneLine {
		style := p.spans[len(p.spans)-1].Style
		config.TruncateAfterLines, config.BreakPolicy = 1, shaping.Always
		config.TextContinues = len(text) > longestPiece
		text = text[:min(len(text), longestPiece)]
		config = config.WithTruncator(&s.shaper, shaping.Input{
			Text: []rune("…"), RunEnd: 1, Face: s.fonts.own(style.Font), Size: fixed.I(style.Size), Direction: config.Direction,
		})
	}
	indent, hanging := 0, s.hangingIndent(p, text)
	for len(text) > 0 {
		done := min(len(text), longestPiece)
		runs := s.shape(p, start, text[:done], config.Direction)
		lines, _ := s.wrapper.WrapParagraph(config, max(1, p.frame.Width-indent), text[:done], shaping.NewSliceIterator(runs))
		keep := len(lines)
		if indent != hanging {
			keep = 1 // the others have less room
		} else if done < len(text) {
			keep-- // the last line may not be full, so the next piece begins with it
		}
		if 0 < keep && keep < len(lines) && lines[keep][0].Runes.Offset > 0 {
			done = lines[keep][0].Runes.Offset
			lines = lines[:keep]
		}
		for _, line := range lines {
			p.addLine(start, line, align, indent)
		}
		start += done
		text = text[done:]
		indent = hanging
	}
}

// hangingIndent is where a line of code goes on once it wraps. Half the frame stays for the text.
func (s *Setter) hangingIndent(p *Paragraph, text []rune) int {
	if !p.frame.Code {
		return 0
	}
	indentation := slices.IndexFunc(text, func(r rune) bool { return r != ' ' && r != '\t' })
	width, _ := s.Measure(Span{string(text[:max(0, indentation)]), p.spans[0].Style})
	return min(width, p.frame.Width/2)
}

// shape splits text by direction, script, span and face, and shapes each run.
func (s *Setter) shape(p *Paragraph, start int, text []rune, direction di.Direction) (runs []shaping.Output) {
	faces := make([]*font.Face, len(text))
	shown := slices.Clone(text)
	var face *font.Face
	for i, r := range text {
		face = s.fonts.pick(text, i, p.spans[p.spanAt(start+i)].Font, face)
		if faces[i] = face; r == '\t' || endsParagraph(r) {
			shown[i] = ' '
		}
	}
	han := language.NewLanguage("zh-Hans") // many Han characters have a form for each language
	if slices.ContainsFunc(text, isKana) {
		han = language.NewLanguage("ja")
	}
	whole := shaping.Input{Text: shown, RunEnd: len(text), Direction: direction}
	for _, segment := range s.segments(whole, face, p.frame.Mode) {
		if segment.Script == language.Han {
			segment.Language = han
		}
		for in := segment; in.RunStart < segment.RunEnd; in.RunStart = in.RunEnd {
			span := p.spanAt(start + in.RunStart)
			in.Face, in.Size = faces[in.RunStart], fixed.I(p.spans[span].Size)
			limit := min(segment.RunEnd, p.ends[span]-start)
			for in.RunEnd = in.RunStart + 1; in.RunEnd < limit && faces[in.RunEnd] == in.Face; {
				in.RunEnd++
			}
			runs = append(runs, s.shapeRun(in))
			p.pad(&runs[len(runs)-1], start, span)
		}
	}
	widenTabs(runs, text)
	return runs
}

// shapeRun leaves the glyphs' outlines unread. All that the wrapper wants from
// them is to tell a blank glyph, which may hang over the end of a line, by its width.
func (s *Setter) shapeRun(in shaping.Input) shaping.Output {
	run := s.shapeOrBox(in)
	for i := range run.Glyphs {
		if g := &run.Glyphs[i]; g.RunesCount() > 1 || !unicode.IsSpace(in.Text[g.TextIndex()]) {
			g.Width = g.Advance
		}
	}
	return run
}

// shapeOrBox covers for the shaping library, which panics on some damaged fonts.
func (s *Setter) shapeOrBox(in shaping.Input) (run shaping.Output) {
	defer func() {
		if recover() != nil {
			in.Face = s.fonts.own(Regular)
			run = s.shaper.ShapeNoExtents(in)
		}
	}()
	return s.shaper.ShapeNoExtents(in)
}

// pad adds a span's padding, where the run holds one of its ends.
func (p *Paragraph) pad(run *shaping.Output, start, span int) {
	padding := fixed.I(p.spans[span].Padding)
	if padding == 0 || len(run.Glyphs) == 0 {
		return
	}
	from := start + run.Runes.Offset
	left, right := from == 0 || p.spanAt(from-1) != span, from+run.Runes.Count == p.ends[span]
	if run.Direction == di.DirectionRTL {
		left, right = right, left
	}
	if left {
		run.Glyphs[0].XOffset += padding
		run.Glyphs[0].Advance += padding
	}
	if right {
		run.Glyphs[len(run.Glyphs)-1].Advance += padding
	}
	run.RecomputeAdvance()
}

// widenTabs stretches the space that stands for each tab to the next tab stop.
func widenTabs(runs []shaping.Output, text []rune) {
	added := 0
	for i := range runs {
		for j := range runs[i].Glyphs {
			if g := &runs[i].Glyphs[j]; text[g.TextIndex()] == '\t' {
				extra := tabStop - 1 - (g.TextIndex()+added)%tabStop
				g.Advance *= fixed.Int26_6(extra + 1)
				added += extra
			}
		}
		runs[i].RecomputeAdvance()
	}
}

// endsParagraph reports whether the segmenter would stop at r, and leave the wrapper to panic over the rest.
func endsParagraph(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.B
}

func isKana(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }
