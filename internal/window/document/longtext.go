package document

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
)

// A long block is laid out in parts, which end with a line once they have this much.
const (
	partLines = 16
	partBytes = 2048
	// LongestRun is where a line is cut if it has no break. It goes on below.
	LongestRun = 8192
)

// A run is a line, or as much of one as is laid out at once, in bytes of its text.
type run struct {
	from, to int
	goesOn   bool // from the run before, with no line break between
}

// runsOf splits text at its line breaks, and within very long lines.
func runsOf(text string) iter.Seq[run] {
	return func(yield func(run) bool) {
		for r := (run{}); ; {
			ahead := text[r.from:min(len(text), r.from+LongestRun)]
			length := strings.IndexByte(ahead, '\n')
			isCut := length < 0 && r.from+len(ahead) < len(text) && text[r.from+len(ahead)] != '\n'
			if isCut {
				length = cutNearEnd(ahead)
			} else if length < 0 {
				length = len(ahead)
			}
			r.to = r.from + length
			if !yield(r) || r.to == len(text) {
				return
			}
			r = run{from: r.to, goesOn: isCut}
			if !isCut {
				r.from += len("\n")
			}
		}
	}
}

// cutNearEnd finds a late place to cut text: after a space, or else before a letter.
func cutNearEnd(text string) int {
	const reach = 256
	start := len(text) - reach
	if space := strings.LastIndexByte(text[start:], ' '); space >= 0 {
		return start + space + 1
	}
	if letter := strings.LastIndexFunc(text[start:], unicode.IsLetter); letter >= 0 {
		return start + letter
	}
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return start
}

// A textPart is some lines of a paragraph.
type textPart struct {
	text         markdown.Text
	lines, bytes int
	goesOn       bool
}

func partsOf(text markdown.Text) (parts []textPart) {
	whole := text.String()
	rest := text.Cursor()
	var part textPart
	start := 0
	for r := range runsOf(whole) {
		if part.lines == 0 {
			start = r.from
			part.goesOn = r.goesOn
		}
		part.lines++
		part.bytes = r.to - start
		if part.lines == partLines || part.bytes >= partBytes || r.to == len(whole) {
			part.text = rest.Slice(start, r.to)
			parts = append(parts, part)
			part = textPart{}
		}
	}
	return parts
}

// StartOf is as much of a text as one run holds.
func StartOf(text string) string {
	if len(text) <= LongestRun {
		return text
	}
	return text[:cutNearEnd(text[:LongestRun])]
}
