package surface

import (
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// An Edit says how many bytes at each end of a Draft's text were left out,
// because the last Draft on that connection had the same.
type Edit struct {
	Head int `json:"head,omitempty"`
	Tail int `json:"tail,omitempty"`
}

// Texts is what each end of a connection remembers, so that a key in a long reply makes a short message.
type Texts struct{ last string }

func (t *Texts) shorten(m Message) Message {
	was, text := t.last, m.Draft.Text
	t.last = text
	head := shared(min(len(was), len(text)), func(from, to int) bool { return was[from:to] == text[from:to] })
	for head > 0 && head < len(text) && !utf8.RuneStart(text[head]) {
		head--
	}
	was, text = was[head:], text[head:]
	tail := shared(min(len(was), len(text)), func(from, to int) bool {
		return was[len(was)-to:len(was)-from] == text[len(text)-to:len(text)-from]
	})
	for tail > 0 && !utf8.RuneStart(text[len(text)-tail]) {
		tail--
	}
	m.Draft.Text = text[:len(text)-tail]
	m.Edit = Edit{head, tail}
	return m
}

// shared counts how many bytes, up to most, are the same. It compares them in blocks, for speed.
func shared(most int, areSame func(from, to int) bool) (count int) {
	for _, block := range []int{4096, 64, 1} {
		for count+block <= most && areSame(count, count+block) {
			count += block
		}
	}
	return count
}

// Restore returns the whole draft of a Draft message. It must see each of them, in order.
func (t *Texts) Restore(m Message) ring.Draft {
	head := min(max(m.Edit.Head, 0), len(t.last))
	tail := min(max(m.Edit.Tail, 0), len(t.last)-head)
	t.last = t.last[:head] + m.Draft.Text + t.last[len(t.last)-tail:]
	m.Draft.Text = t.last
	return m.Draft
}
