package markdown

import "strings"

// String is the text without its styles.
func (t Text) String() string {
	if len(t) == 1 {
		return t[0].Text
	}
	var words strings.Builder
	for _, span := range t {
		words.WriteString(span.Text)
	}
	return words.String()
}

// Len is the length of the text in bytes.
func (t Text) Len() (n int) {
	for _, span := range t {
		n += len(span.Text)
	}
	return n
}

// A Cursor takes slices of a text, from its start to its end.
type Cursor struct {
	rest   Text
	offset int // of the first span in rest
}

// Cursor starts at the beginning of the text.
func (t Text) Cursor() Cursor { return Cursor{rest: t} }

// Slice returns the text between two byte offsets, which lie after those of the call before.
func (c *Cursor) Slice(from, to int) (slice Text) {
	for len(c.rest) > 0 && c.offset < to {
		span := c.rest[0]
		end := c.offset + len(span.Text)
		if end > from {
			slice = slice.add(span, span.Text[max(from, c.offset)-c.offset:min(to, end)-c.offset])
		}
		if end > to {
			break
		}
		c.rest = c.rest[1:]
		c.offset = end
	}
	return slice
}
