package diff

import (
	"slices"
	"strconv"
	"strings"
)

// Kind is the kind of a Line.
type Kind uint8

// The kinds of lines.
const (
	Same Kind = iota
	Removed
	Added
	// Note is a line about the diff: a header, or a count of unchanged lines.
	Note
)

// A Line is one line to show.
type Line struct {
	Kind Kind
	// Number is its place in the old text if it is removed, else in the new one. Zero is unknown.
	Number int
	// Text comes without its sign.
	Text string
	// Counterpart is the line that it replaces, or that replaces it.
	Counterpart string
}

// Sign is the character that a unified diff puts before the line.
func (l Line) Sign() string { return [...]string{" ", "-", "+", ""}[l.Kind] }

// Lines lists every line of every hunk.
func (d Diff) Lines() []Line {
	var r reader
	if d.Numbered {
		r.oldNumber, r.newNumber = 1, 1
	}
	for _, h := range d.Hunks {
		if h.Unchanged > 0 {
			r.lines = append(r.lines, Line{Kind: Note, Text: unchanged(h.Unchanged)})
			advance(&r.oldNumber, h.Unchanged)
			advance(&r.newNumber, h.Unchanged)
		}
		if h.Text != "" {
			r.read(strings.Split(h.Text, "\n"))
		}
	}
	pair(r.lines)
	return r.lines
}

// Count returns how many of the lines are of a kind.
func Count(lines []Line, kind Kind) (n int) {
	for _, l := range lines {
		if l.Kind == kind {
			n++
		}
	}
	return n
}

type reader struct {
	lines                []Line
	oldNumber, newNumber int // of the next line, or zero
}

// advance returns a line number, and moves it on if it is known.
func advance(number *int, by int) int {
	was := *number
	if was > 0 {
		*number += by
	}
	return was
}

func (r *reader) read(texts []string) {
	r.lines = slices.Grow(r.lines, len(texts))
	for i, text := range texts {
		line := Line{Text: text}
		switch {
		case namesFiles(texts[i:]), i > 0 && namesFiles(texts[i-1:]), isHeader(text):
			line.Kind = Note
			r.oldNumber, r.newNumber = firstNumbers(text)
		case strings.HasPrefix(text, `\ `): // No newline at end of file
			line.Kind = Note
		case strings.HasPrefix(text, "-"):
			line = Line{Kind: Removed, Number: advance(&r.oldNumber, 1), Text: text[1:]}
		case strings.HasPrefix(text, "+"):
			line = Line{Kind: Added, Number: advance(&r.newNumber, 1), Text: text[1:]}
		default:
			advance(&r.oldNumber, 1)
			line = Line{Number: advance(&r.newNumber, 1), Text: strings.TrimPrefix(text, " ")}
		}
		r.lines = append(r.lines, line)
	}
}

// namesFiles tells a patch's two file names from a removed "-- a" and an added "++ b".
func namesFiles(texts []string) bool {
	return len(texts) > 2 && strings.HasPrefix(texts[0], "--- ") && strings.HasPrefix(texts[1], "+++ ") && strings.HasPrefix(texts[2], "@@")
}

func isHeader(text string) bool {
	return slices.ContainsFunc([]string{"@@", "diff -", "index ", "*** "}, func(start string) bool { return strings.HasPrefix(text, start) })
}

// firstNumbers reads a header such as "@@ -41,4 +41,5 @@". Any other gives zeros.
func firstNumbers(header string) (oldNumber, newNumber int) {
	fields := strings.SplitN(header, " ", 4)
	if len(fields) < 4 || fields[0] != "@@" {
		return 0, 0
	}
	number := func(field, sign string) int {
		digits, _, _ := strings.Cut(strings.TrimPrefix(field, sign), ",")
		n, err := strconv.ParseUint(digits, 10, 24)
		if err != nil {
			return 0
		}
		return int(n)
	}
	return number(fields[1], "-"), number(fields[2], "+")
}

// pair gives the lines of each removed run their counterparts in the added run after it.
func pair(lines []Line) {
	take := func(kind Kind) []Line {
		n := 0
		for n < len(lines) && lines[n].Kind == kind {
			n++
		}
		run := lines[:n]
		lines = lines[n:]
		return run
	}
	for len(lines) > 0 {
		take(Same)
		removed := take(Removed)
		take(Note)
		pairRuns(removed, take(Added))
	}
}

// pairRuns matches the lines of two runs in order. It skips a line of the
// longer run where a later one is more alike.
func pairRuns(short, long []Line) {
	const lookAhead = 8
	if len(short) > len(long) {
		short, long = long, short
	}
	for i := range short {
		spare := len(long) - len(short[i:])
		best := 0
		for j := 1; j <= min(spare, lookAhead); j++ {
			if sharedEnds(short[i].Text, long[j].Text) > sharedEnds(short[i].Text, long[best].Text) {
				best = j
			}
		}
		short[i].Counterpart = long[best].Text
		long[best].Counterpart = short[i].Text
		long = long[best+1:]
	}
}

// sharedEnds counts the bytes that two lines start and end with, indentation aside.
func sharedEnds(a, b string) int {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	most := min(len(a), len(b))
	start, end := 0, 0
	for start < most && a[start] == b[start] {
		start++
	}
	for start+end < most && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start + end
}
