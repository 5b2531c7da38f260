// Package editor is a text field without its looks: the text, the selection,
// undo, and the rows that the text wraps into. Gio's editor lays out all of its
// text at every key; this one lays out only the rows that are asked for.
// Positions count characters.
package editor

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// An Editor holds one text. The zero value is empty, and needs a Look before it
// is asked about rows.
type Editor struct {
	// The text is kept in both forms, so that an edit costs two copies and no decoding.
	runes []rune
	text  string
	mark  struct{ position, offset int } // of the last edit, in characters and in bytes

	anchor, caret int
	// atRowEnd shows a caret that is between two rows of a paragraph in the upper one.
	atRowEnd bool
	column   int // in pixels, kept through moves up and down
	inColumn bool

	done, undone []change
	stepIsOpen   bool // the next edit may be undone together with the last

	layout
}

// A change is one step of undo.
type change struct {
	at             int
	removed, added []rune
}

// New returns an editor with the caret after text, and nothing to undo.
func New(text string) *Editor {
	e := new(Editor)
	e.splice(0, 0, []rune(text))
	return e
}

// Text is the whole text.
func (e *Editor) Text() string { return e.text }

// Len is the number of characters.
func (e *Editor) Len() int { return len(e.runes) }

// Slice is the text between two positions, in either order.
func (e *Editor) Slice(from, to int) string {
	from, to = e.ordered(from, to)
	return string(e.runes[from:to])
}

func (e *Editor) within(position int) int { return min(max(position, 0), len(e.runes)) }

func (e *Editor) ordered(a, b int) (from, to int) { return e.within(min(a, b)), e.within(max(a, b)) }

// Selection returns its fixed end and the caret.
func (e *Editor) Selection() (anchor, caret int) { return e.anchor, e.caret }

// Selected is the selected text.
func (e *Editor) Selected() string { return e.Slice(e.anchor, e.caret) }

// Select sets the selection, and brings the caret into view.
func (e *Editor) Select(anchor, caret int) {
	anchor, caret = e.within(anchor), e.within(caret)
	e.stepIsOpen = e.stepIsOpen && anchor == e.anchor && caret == e.caret
	e.anchor, e.caret = anchor, caret
	e.atRowEnd = false
	e.inColumn = false
	e.followsCaret = true
}

// EndStep keeps the next edit from being undone together with the last.
func (e *Editor) EndStep() { e.stepIsOpen = false }

// Replace puts text between two positions. Edits in a row are undone a word at a time.
func (e *Editor) Replace(from, to int, text string) {
	from, to = e.ordered(from, to)
	if from == to && text == "" {
		return
	}
	c := change{from, slices.Clone(e.runes[from:to]), []rune(text)}
	if !e.stepIsOpen || !e.done[len(e.done)-1].absorb(c) {
		e.done = append(e.done, c)
	}
	e.undone = nil
	e.splice(from, to, c.added)
	if last := e.done[len(e.done)-1]; len(last.added)+len(last.removed) == 0 { // an input method has taken its word back
		e.done = e.done[:len(e.done)-1]
		return
	}
	e.stepIsOpen = true
}

// isDeleting reports whether the open step has only removed text.
func (e *Editor) isDeleting() bool { return e.stepIsOpen && len(e.done[len(e.done)-1].added) == 0 }

// absorb makes next a part of c, if it goes on with the same word or the same deletion.
func (c *change) absorb(next change) bool {
	end, nextEnd := c.at+len(c.added), next.at+len(next.removed)
	onlyDeletes := len(c.added) == 0 && len(next.added) == 0
	switch {
	case onlyDeletes && nextEnd == c.at:
		c.at = next.at
		c.removed = append(next.removed, c.removed...)
	case onlyDeletes && next.at == c.at:
		c.removed = append(c.removed, next.removed...)
	case nextEnd != end || next.at < c.at:
		return false
	case next.at == end && len(c.added) > 0 && unicode.IsSpace(c.added[len(c.added)-1]):
		return false
	default:
		c.added = append(c.added[:next.at-c.at], next.added...)
	}
	return true
}

// CanUndo reports whether Undo would change anything.
func (e *Editor) CanUndo() bool { return len(e.done) > 0 }

// CanRedo reports whether Redo would change anything.
func (e *Editor) CanRedo() bool { return len(e.undone) > 0 }

// Undo takes back the last change, and selects what that had removed.
func (e *Editor) Undo() {
	if c, ok := moveLast(&e.done, &e.undone); ok {
		e.splice(c.at, c.at+len(c.added), c.removed)
		e.anchor = c.at
	}
}

// Redo makes the change that was last undone.
func (e *Editor) Redo() {
	if c, ok := moveLast(&e.undone, &e.done); ok {
		e.splice(c.at, c.at+len(c.removed), c.added)
	}
}

// moveLast moves the last change of one list to the other.
func moveLast(from, to *[]change) (c change, ok bool) {
	if len(*from) == 0 {
		return change{}, false
	}
	c = (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	*to = append(*to, c)
	return c, true
}

func (e *Editor) splice(from, to int, added []rune) {
	e.forgetRows(from)
	end := e.offset(to)
	start := e.offset(from) // last, so that the mark lies before the edit and stays true
	e.text = e.text[:start] + string(added) + e.text[end:]
	e.runes = slices.Replace(e.runes, from, to, added...)
	e.stepIsOpen = false
	e.Select(from+len(added), from+len(added))
}

// offset is a position in bytes. It counts from the last edit, since the next is mostly near it.
func (e *Editor) offset(position int) int {
	m := &e.mark
	for ; m.position < position; m.position++ {
		m.offset += utf8.RuneLen(e.runes[m.position])
	}
	for ; m.position > position; m.position-- {
		m.offset -= utf8.RuneLen(e.runes[m.position-1])
	}
	return m.offset
}
