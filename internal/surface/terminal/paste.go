package terminal

import (
	"bytes"
	"strings"
	"time"

	"golang.org/x/text/transform"
)

// The sequences of bracketed paste.
const (
	markPastes   = "\x1b[?2004h"
	unmarkPastes = "\x1b[?2004l"
	pasteStart   = "\x1b[200~"
	pasteEnd     = "\x1b[201~"
)

// These stand in the line editor for what it would take as keys.
const (
	pastedBreak = "␤"
	pastedTab   = "␉"
)

var pastedText = strings.NewReplacer(pastedBreak, "\n", pastedTab, "\t")

// asPasted undoes a pasteJoiner in a line that has been entered.
func asPasted(line string) string { return strings.TrimRight(pastedText.Replace(line), "\n") }

// A pasteJoiner keeps a paste on one line, so that only Enter sends it, and whole.
type pasteJoiner struct {
	transform.NopResetter
	// fromTerminal means that text right behind a line break is a paste, marked or not. A pipe's is the next line.
	fromTerminal bool

	isMarked bool
	// unmarkedUntil is when such a paste is over, unless more of it comes.
	unmarkedUntil time.Time
	last          byte
}

// pasteGap is longer than the pauses within a paste, and shorter than a finger's way to Enter.
const pasteGap = 100 * time.Millisecond

// quitKeys are Ctrl-C and Ctrl-D, which a slow link may deliver together with the Enter before them.
const quitKeys = "\x03\x04"

func (f *pasteJoiner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	now := time.Now()
	for read < len(src) {
		mark, rest := []byte(pasteStart), src[read:]
		if f.isMarked {
			mark = []byte(pasteEnd)
		}
		switch {
		case bytes.HasPrefix(rest, mark):
			f.isMarked = !f.isMarked
			read += len(mark)
		case bytes.HasPrefix(mark, rest) && !atEOF:
			return written, read, transform.ErrShortSrc
		case len(dst)-written < len(pastedBreak):
			return written, read, transform.ErrShortDst
		default:
			written += copy(dst[written:], f.join(rest, now))
			f.last = rest[0]
			read++
		}
	}
	return written, read, nil
}

// join returns what the line editor gets for the first byte of the input.
func (f *pasteJoiner) join(input []byte, now time.Time) []byte {
	isBreak := input[0] == '\n' || input[0] == '\r'
	hasTextBehind := isBreak && len(bytes.TrimLeft(input, "\r\n"+quitKeys)) > 0
	isUnmarked := now.Before(f.unmarkedUntil) || f.fromTerminal && !f.isMarked && hasTextBehind
	if isUnmarked {
		f.unmarkedUntil = now.Add(pasteGap)
	}
	switch {
	case !f.isMarked && !isUnmarked:
	case input[0] == '\n' && f.last == '\r':
		return nil
	case isBreak:
		return []byte(pastedBreak)
	case input[0] == '\t':
		return []byte(pastedTab)
	}
	return input[:1]
}
