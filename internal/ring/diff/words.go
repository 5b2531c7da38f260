package diff

import (
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A Range is the bytes of a line's text from one offset up to another.
type Range struct{ From, To int }

// Changed returns the words that differ from the line's counterpart. If the
// two have little in common there are none, since marking all would say nothing.
func (l Line) Changed() (changed []Range) {
	if l.Counterpart == "" {
		return nil
	}
	own := words(l.Text)
	before, after := words(l.Counterpart), own
	if l.Kind == Removed { // both lines of a pair must come to the same result
		before, after = after, before
	}
	offsets := make([]int, len(own)+1)
	for i, word := range own {
		offsets[i+1] = offsets[i] + len(word)
	}
	shared := nonBlankBytes(before)
	for _, d := range lcs.DiffLines(before, after) {
		shared -= nonBlankBytes(before[d.Start:d.End])
		from, to := d.ReplStart, d.ReplEnd
		if l.Kind == Removed {
			from, to = d.Start, d.End
		}
		r := Range{offsets[from], offsets[to]}
		switch last := len(changed) - 1; {
		case r.From == r.To:
		case last >= 0 && l.Text[changed[last].To:r.From] == " ":
			changed[last].To = r.To
		default:
			changed = append(changed, r)
		}
	}
	if 3*shared < min(nonBlankBytes(before), nonBlankBytes(after)) {
		return nil
	}
	return changed
}

// words splits text into runs of letters and digits, and single other characters.
func words(text string) (words []string) {
	start := 0
	inWord := false
	for i, r := range text {
		// Chinese and Japanese have no spaces between their words.
		isLetter := r == '_' || unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		if unicode.IsMark(r) {
			continue
		}
		if i > 0 && (!inWord || !isLetter) {
			words = append(words, text[start:i])
			start = i
		}
		inWord = isLetter
	}
	return append(words, text[start:])
}

func nonBlankBytes(words []string) (n int) {
	for _, word := range words {
		n += len(strings.TrimSpace(word))
	}
	return n
}
