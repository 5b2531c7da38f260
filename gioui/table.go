package gioui

import (
	"slices"
	"sort"

	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A table lays out its rows in columns that are found once, for the first row in view.
type table struct {
	*content.Block
	widths []int
}

func rowStyle(row int) textStyle {
	if row == 0 {
		return barText.bold()
	}
	return barText
}

// tableSections makes a section of each row. A cell that is too long for one goes on in the next.
func (s *sheet) tableSections(b *content.Block) (sections []section) {
	t := &table{Block: b}
	for r, row := range b.Rows {
		longest := 0
		for _, cell := range row {
			longest = max(longest, cell.Len())
		}
		parts := [][]markdown.Text{row}
		if longest > longestRun {
			parts = partsOfRow(row)
		}
		height := s.guessHeight(1, longest/len(parts)*len(row)/2, barText) + 2*s.Dp(cellInset) + s.line()
		for _, cells := range parts {
			compose := func(c *composer, in column) { c.tableRow(t, r, cells, in) }
			sections = append(sections, section{height: height, lines: atLeast(1), compose: compose})
		}
	}
	return sections
}

func partsOfRow(row []markdown.Text) (rows [][]markdown.Text) {
	for i, cell := range row {
		for n, part := range partsOf(cell) {
			if n == len(rows) {
				rows = append(rows, make([]markdown.Text, len(row)))
			}
			rows[n][i] = part.text
		}
	}
	return rows
}

func (c *composer) tableRow(t *table, row int, cells []markdown.Text, in column) {
	between := c.Dp(columnGap)
	inset := c.Dp(cellInset)
	if t.widths == nil {
		t.widths = c.columnWidths(t.Rows, in.width)
	}
	aligns := map[markdown.Align]typeset.Align{markdown.Left: typeset.Left, markdown.Center: typeset.Center, markdown.Right: typeset.Right}
	x, top := in.x, c.height+inset
	right := in.x
	for i, cell := range cells {
		if i > 0 && x+t.widths[i] > in.x+in.width { // too many columns: go on below
			x, top = in.x, c.height
		}
		p := c.prose(cell, rowStyle(row), c.text, column{x, t.widths[i], aligns[t.Aligns[i]]}, top)
		if i > 0 {
			p.lead = "\t"
		}
		c.height = max(c.height, p.box.Max.Y+inset)
		right = max(right, p.box.Max.X)
		x = p.box.Max.X + between
	}
	if row < len(t.Rows)-1 {
		ink := c.border
		if row == 0 {
			ink = c.outline
		}
		c.mark(rect(in.x, c.height, right-in.x, c.line()), 0, ink)
	}
	c.height += c.line()
}

// measureColumns returns the widest cell and the widest word of each column.
func (c *canvas) measureColumns(rows [][]markdown.Text) (cells, words []int) {
	cells, words = make([]int, len(rows[0])), make([]int, len(rows[0]))
	withKerning := func(width int) int { return width + width/50 + c.Dp(kerningRoom) }
	for r, row := range rows {
		for i, cell := range row {
			width, word := c.setter.Measure(c.spans(cell, rowStyle(r), c.text)...)
			cells[i] = max(cells[i], withKerning(width))
			words[i] = max(words[i], withKerning(word))
		}
	}
	return cells, words
}

// tableWidth is what a table needs so that no cell wraps.
func (c *canvas) tableWidth(rows [][]markdown.Text) int {
	cells, _ := c.measureColumns(rows)
	return sum(cells) + (len(cells)-1)*c.Dp(columnGap)
}

// columnWidths gives each column what its widest cell needs. If that is too
// much, the widest columns wrap first, and words break only once all have wrapped.
func (c *canvas) columnWidths(rows [][]markdown.Text, total int) []int {
	most, least := c.measureColumns(rows)
	room := total - (len(most)-1)*c.Dp(columnGap)
	if sum(least) > room {
		most = least
		least = slices.Repeat([]int{c.Dp(leastColumn)}, len(most))
	}
	widths := make([]int, len(most))
	trim := func(limit int) int {
		for i := range widths {
			widths[i] = min(most[i], max(least[i], limit))
		}
		return sum(widths)
	}
	trim(sort.Search(max(0, room), func(limit int) bool { return trim(limit+1) > room }))
	return widths
}

func sum(numbers []int) (sum int) {
	for _, n := range numbers {
		sum += n
	}
	return sum
}
