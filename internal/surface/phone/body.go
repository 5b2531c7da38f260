package phone

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
)

// maxBody leaves room in an attachment for the rest of the list.
const maxBody = ntfy.MaxAttachment - 400_000

const (
	inTerminal = "Only the agent's terminal can answer this."
	onlyDenies = "This phone can only deny. To allow from here, pair again with --allow-prompts."
	tooLong    = "This ring is too long for the phone. Read it on the machine."
	notCarried = "The ntfy server does not take a ring of this size. Read it on the machine."
)

// bodyOf parses a ring. A permission prompt has options that allow only if all of it is there.
func bodyOf(r ring.Request, attached *attachments, allowPrompts bool) *body {
	b := formOf(r)
	b.Prompt = ring.RevealLine(r.Origin.Prompt)
	shown := content.Of(r, attached.read)
	b.Title = shown.Title
	b.Added, b.Removed = shown.Added, shown.Removed
	for _, each := range shown.Blocks {
		b.addBlock(each, attached)
	}
	switch {
	case sizeOf(b) > maxBody:
		return unreadable(r, tooLong)
	case r.Decides() && !allowPrompts:
		b.limit(r, onlyDenies)
	case r.Decides() && (shown.Omits || attached.failed):
		b.limit(r, "Not all of this can be shown here, so it can only be denied.")
	}
	return b
}

// unreadable is the body of a ring whose text cannot reach the phone. It can be denied or dismissed, but not answered.
func unreadable(r ring.Request, why string) *body {
	if !r.Decides() {
		return &body{Limit: why}
	}
	b := formOf(r)
	b.limit(r, why)
	return b
}

func formOf(r ring.Request) *body {
	if r.WaitsInTerminal() {
		return &body{Permission: true, Limit: inTerminal}
	}
	b := &body{Single: r.IsSingle(), TakesText: r.TakesText(), IsNotice: r.IsNotice(), CanSkip: r.CanSkip(), Permission: r.Permission}
	if r.Decides() {
		b.Decides, b.IsPlan = true, r.IsPlan()
		for _, c := range r.Choices() {
			b.Options = append(b.Options, option{c.Option, ring.RevealLine(c.Label), ring.Reveal(c.Description), c.Effect})
		}
		return b
	}
	b.TakesNone = len(r.Options) > 0 && r.Check(ring.Draft{}) == nil
	shown := r.Readable()
	for i, value := range r.Options {
		o := option{Value: value, Label: ring.RevealLine(shown.Options[i])}
		if i < len(shown.Descriptions) {
			o.Description = ring.Reveal(shown.Descriptions[i])
		}
		b.Options = append(b.Options, o)
	}
	return b
}

func (b *body) limit(r ring.Request, why string) {
	b.Limit = why
	b.Options = slices.DeleteFunc(b.Options, func(o option) bool { return allows(r, o.Value) })
}

// allows reports whether picking the option lets something run.
func allows(r ring.Request, value string) bool {
	return slices.ContainsFunc(r.Choices(), func(c ring.Choice) bool {
		return c.Option == value && c.Effect != ring.Denies && c.Effect != ring.Defers
	})
}

func (b *body) offers(value string) bool {
	return slices.ContainsFunc(b.Options, func(o option) bool { return o.Value == value })
}

func (b *body) addBlock(from content.Block, attached *attachments) {
	add := func(next block) {
		for _, c := range from.Within {
			next.Within = append(next.Within, container(c))
		}
		b.Blocks = append(b.Blocks, next)
		from.Within = content.Continued(from.Within)
	}
	if len(from.Heading) > 0 {
		add(codeBlock(from.Heading))
	}
	if len(from.Pictures) == 0 {
		add(blockOf(from))
	}
	for _, p := range from.Pictures {
		add(attached.pictureBlock(p))
	}
}

func blockOf(from content.Block) block {
	switch from.Kind {
	case markdown.Heading:
		return block{Kind: "heading", Level: from.Level, Text: spansOf(from.Text)}
	case markdown.Rule:
		return block{Kind: "rule"}
	case markdown.Table:
		return tableBlock(from.Block)
	case markdown.CodeBlock:
		return labelledBlock(from)
	}
	return block{Kind: "text", Tone: from.Tone, Text: spansOf(from.Text)}
}

func labelledBlock(from content.Block) (b block) {
	if from.IsDiff {
		b = diffBlock(from.Lines)
	} else {
		b = codeBlock(from.Lines)
	}
	b.Label = from.Label
	if from.IsExcerpt {
		b.Label += " · only a part"
	}
	return b
}

func codeBlock(lines []diff.Line) block {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.Text
	}
	return block{Kind: "code", Text: []span{{Text: strings.Join(texts, "\n")}}}
}

func tableBlock(from markdown.Block) block {
	b := block{Kind: "table"}
	for _, align := range from.Aligns {
		b.Aligns = append(b.Aligns, align.String())
	}
	for _, row := range from.Rows {
		cells := make([][]span, len(row))
		for i, cell := range row {
			cells[i] = spansOf(cell)
		}
		b.Rows = append(b.Rows, cells)
	}
	return b
}

func diffBlock(lines []diff.Line) block {
	b := block{Kind: "diff"}
	for _, l := range lines {
		next := line{Sign: l.Sign(), Number: l.Number}
		done := 0
		for _, changed := range l.Changed() {
			next.Text = append(next.Text, span{Text: l.Text[done:changed.From]}, span{Text: l.Text[changed.From:changed.To], Style: "m"})
			done = changed.To
		}
		next.Text = append(next.Text, span{Text: l.Text[done:]})
		b.Lines = append(b.Lines, next)
	}
	return b
}

func spansOf(text markdown.Text) []span {
	spans := make([]span, len(text))
	for i, s := range text {
		spans[i] = span{Text: s.Text, URL: s.URL}
		for j, applies := range []bool{s.Bold, s.Italic, s.Code, s.Struck} {
			if applies {
				spans[i].Style += "bics"[j : j+1]
			}
		}
	}
	return spans
}

// encode leaves < and > as they are, which would take six bytes each.
func encode(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // the messages hold nothing that can fail
	return out.Bytes()
}

func sizeOf(value any) int { return len(encode(value)) }
