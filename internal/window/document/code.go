package document

import (
	"image"
	"image/color"
	"strconv"

	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A codeRow is a run of a line in a code box.
type codeRow struct {
	*diff.Line
	run
}

// A codeLook is the type of a code box, and the room before its text.
type codeLook struct {
	TextStyle
	numbers, sign int
}

func (c Style) lookOf(b *content.Block) codeLook {
	g := codeLook{TextStyle: codeText}
	if b.Tone == content.Command {
		g.TextStyle = commandText
	}
	highest := 0
	for i := range b.Lines {
		highest = max(highest, b.Lines[i].Number)
	}
	if highest > 0 {
		g.numbers = c.cells(len(strconv.Itoa(highest))+1, g)
	}
	if b.IsDiff {
		g.sign = c.dp(signWidth)
	}
	return g
}

// cells is the width of so many characters of code.
func (c Style) cells(n int, g codeLook) int {
	const advance = 0.6 // of JetBrains Mono, in ems
	return int(advance*float32(n*c.dp(g.Size))) + 1
}

// codeWidth is what a code block needs so that no line wraps.
func (c Style) codeWidth(b *content.Block) int {
	g := c.lookOf(b)
	widest := 0 // of the lines alone: a heading holds paths, which are not worth a wider window
	for _, line := range b.Lines {
		width, _ := c.Setter.Measure(c.span(line.Text, g.TextStyle, c.Text))
		widest = max(widest, width+c.cells(1, g))
	}
	return g.numbers + g.sign + widest + 2*c.dp(Padding)
}

// codeSections makes a box of code or a diff. Long lines wrap, so that nothing lies out of sight.
func (d *Document) codeSections(b *content.Block) (sections []section) {
	if b.Label != "" {
		for r := range runsOf(b.Label) {
			build := func(c *builder, in column) { c.codeLabel(b.Label[r.from:r.to], in) }
			sections = append(sections, section{height: d.dp(KeyText.Leading), lines: atLeast(1), build: build, endsSelection: true})
		}
	}
	if len(b.Heading) > 0 {
		sections = append(sections, d.rowSections(b.Heading, codeLook{TextStyle: codeText})...)
		sections = append(sections, section{height: 2 * d.dp(ruleInset), build: (*builder).codeRule, endsSelection: true})
	}
	sections = append(sections, d.rowSections(b.Lines, d.lookOf(b))...)
	for i, inner := range sections {
		var above, below int
		if i == 0 {
			above = d.dp(codeInset)
		}
		if i == len(sections)-1 {
			below = d.dp(codeInset)
		}
		sections[i].height += above + below
		sections[i].build = func(c *builder, in column) { c.boxed(inner.build, in, above, below) }
	}
	return sections
}

// boxed adds a slice of a box, which is open at an end that has no inset.
func (c *builder) boxed(inside func(*builder, column), in column, above, below int) {
	top := c.height
	earlier := c.Shapes
	c.height += above
	c.Shapes = nil
	inside(c, in)
	c.height += below
	within := c.Shapes
	c.Shapes = earlier

	corner := c.dp(Radius)
	box := image.Rect(in.x, top, in.x+in.width, c.height)
	if above == 0 { // the corners then lie outside the chunk, and are cut off
		box.Min.Y -= 2 * corner
	}
	if below == 0 {
		box.Max.Y += 2 * corner
	}
	c.shape(box, corner, c.Border)
	c.shape(box.Inset(c.line()), corner-c.line(), c.CodeFill)
	c.Shapes = append(c.Shapes, within...)
}

func (c *builder) codeLabel(label string, in column) {
	frame := typeset.Frame{Width: in.width - 2*c.dp(Padding), LineHeight: c.dp(KeyText.Leading), Code: true}
	p := c.Place(frame, image.Pt(in.x+c.dp(Padding), c.height), c.span(label, KeyText, c.Muted))
	c.Texts = append(c.Texts, p)
	c.height = p.Box.Max.Y
}

func (c *builder) codeRule(in column) {
	c.shape(rect(in.x, c.height+c.dp(ruleInset), in.width, c.line()), 0, c.Border)
	c.height += 2 * c.dp(ruleInset)
}

func (d *Document) rowSections(lines []diff.Line, g codeLook) (sections []section) {
	perLine := max(1, (d.width-g.numbers-g.sign-2*d.dp(Padding))*100/d.cells(100, g))
	rows := make([]codeRow, 0, len(lines))
	var first, bytes, shown int
	end := func() {
		part := rows[first:]
		count := LineCount{Lines: len(part)}
		if g.sign == 0 {
			count = atLeast(leastLines(part, perLine+1))
		}
		build := func(c *builder, in column) {
			for _, row := range part {
				c.codeRow(row, g, in)
			}
		}
		sections = append(sections, section{height: shown * d.dp(g.Leading), lines: count, build: build})
		first = len(rows)
		bytes, shown = 0, 0
	}
	for i := range lines {
		for r := range runsOf(lines[i].Text) {
			rows = append(rows, codeRow{&lines[i], r})
			bytes += r.to - r.from
			shown += 1 + (r.to-r.from)/(perLine+1)
			if len(rows)-first == partLines || bytes >= partBytes {
				end()
			}
		}
	}
	if first < len(rows) {
		end()
	}
	return sections
}

// leastLines is a lower bound on the lines that rows wrap into. It counts only
// the characters that are sure to take a cell each.
func leastLines(rows []codeRow, perLine int) (lines int) {
	for _, row := range rows {
		cells := 0
		for i := row.from; i < row.to && row.to-row.from > perLine; i++ {
			if ' ' < row.Text[i] && row.Text[i] <= '~' {
				cells++
			}
		}
		lines += max(1, (cells+perLine-1)/perLine)
	}
	return lines
}

func (c *builder) codeRow(row codeRow, g codeLook, in column) {
	colors := c.lineColors(row.Kind)
	left := in.x + c.dp(Padding)
	at := image.Pt(left+g.numbers+g.sign, c.height)
	frame := typeset.Frame{Width: in.x + in.width - c.dp(Padding) - at.X, LineHeight: c.dp(g.Leading), Code: true}
	p := c.Place(frame, at, c.rowSpans(row, g)...)
	p.isOneLine = g.sign > 0
	c.height = p.Box.Max.Y

	if colors != (DiffColors{}) {
		c.shape(rect(in.x+c.line(), at.Y, in.width-2*c.line(), p.Size.Y), 0, colors.Fill)
		c.markWords(p, g, colors.Words)
	}
	if row.Number > 0 && !row.goesOn {
		number := c.Place(typeset.Frame{Width: g.numbers, LineHeight: frame.LineHeight}, at, c.span(strconv.Itoa(row.Number), g.TextStyle, c.Muted))
		number.Box = rect(left+g.numbers-c.cells(1, g)-number.Size.X, at.Y, number.Size.X, number.Size.Y)
		c.Captions = append(c.Captions, number)
	}
	if g.sign > 0 && !row.goesOn {
		sign := c.Place(typeset.Frame{Width: g.sign, LineHeight: frame.LineHeight}, at.Sub(image.Pt(g.sign, 0)), c.span(row.Sign(), g.TextStyle, colors.Sign))
		sign.Box.Max.Y = p.Box.Max.Y
		sign.isOneLine = true
		c.Texts = append(c.Texts, sign)
	}
	if g.sign > 0 || row.goesOn {
		p.separator = ""
	}
	c.Texts = append(c.Texts, p)
	wrapMarkX := in.x + c.dp(tinyGap) + c.line()
	if g.sign > 0 {
		wrapMarkX = at.X - g.sign + c.dp(wrapMarkGap)
	}
	c.markWraps(p, g, row.goesOn, wrapMarkX)
}

// rowSpans alternates between unchanged text and changed words, which markWords relies on.
func (c *builder) rowSpans(row codeRow, g codeLook) (spans []typeset.Span) {
	ink := c.textInk(row.Kind != diff.Note)
	from := row.from
	for _, words := range row.Changed() {
		start, end := max(words.From, from), min(words.To, row.to)
		if start < end {
			spans = append(spans, c.span(row.Text[from:start], g.TextStyle, ink), c.span(row.Text[start:end], g.TextStyle, ink))
			from = end
		}
	}
	return append(spans, c.span(row.Text[from:row.to], g.TextStyle, ink))
}

func (c *builder) markWords(p TextBox, g codeLook, ink color.NRGBA) {
	for span := 1; span < p.Spans(); span += 2 {
		for _, box := range p.Boxes(p.SpanRange(span)) {
			box.Max.X = max(box.Max.X, box.Min.X+c.cells(1, g)) // a space that ends a line has no width
			c.shape(c.behind(box, c.line()).Add(p.Box.Min), c.dp(wordRadius), ink)
		}
	}
}

// markWraps marks, at x, each line that goes on from the one before. In a command,
// a wrap must not pass for a line break.
func (c *builder) markWraps(p TextBox, g codeLook, firstGoesOn bool, x int) {
	size := c.dp(wrapMarkSize)
	leading := c.dp(g.Leading)
	for line := range p.Lines {
		if line > 0 || firstGoesOn {
			y := p.Box.Min.Y + line*leading + leading/2
			c.shape(rect(x, y-size, c.line(), size), 0, c.Outline)
			c.shape(rect(x, y, size, c.line()), 0, c.Outline)
		}
	}
}
