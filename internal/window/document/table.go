package document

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

func rowStyle(row int) TextStyle {
	if row == 0 {
		return BarText.bold()
	}
	return BarText
}

// tableSections makes a section of each row. A cell that is too long for one goes on in the next.
func (d *Document) tableSections(b *content.Block) (sections []section) {
	t := &table{Block: b}
	for r, row := range b.Rows {
		longest := 0
		for _, cell := range row {
			longest = max(longest, cell.Len())
		}
		parts := [][]markdown.Text{row}
		if longest > LongestRun {
			parts = partsOfRow(row)
		}
		height := d.guessHeight(1, longest/len(parts)*len(row)/2, BarText) + 2*d.dp(cellInset) + d.line()
		for _, cells := range parts {
			build := func(c *builder, in column) { c.tableRow(t, r, cells, in) }
			sections = append(sections, section{height: height, lines: atLeast(1), build: build})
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

func (c *builder) tableRow(t *table, row int, cells []markdown.Text, in column) {
	between := c.dp(columnGap)
	inset := c.dp(cellInset)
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
		p := c.prose(cell, rowStyle(row), c.Text, column{x, t.widths[i], aligns[t.Aligns[i]]}, top)
		if i > 0 {
			p.separator = "\t"
		}
		c.height = max(c.height, p.Box.Max.Y+inset)
		right = max(right, p.Box.Max.X)
		x = p.Box.Max.X + between
	}
	if row < len(t.Rows)-1 {
		ink := c.Border
		if row == 0 {
			ink = c.Outline
		}
		c.shape(rect(in.x, c.height, right-in.x, c.line()), 0, ink)
	}
	c.height += c.line()
}

// measureColumns returns the widest cell and the widest word of each column.
func (c Style) measureColumns(rows [][]markdown.Text) (cells, words []int) {
	cells, words = make([]int, len(rows[0])), make([]int, len(rows[0]))
	withKerning := func(width int) int { return width + width/50 + c.dp(kerningRoom) }
	for r, row := range rows {
		for i, cell := range row {
			width, word := c.Setter.Measure(c.spans(cell, rowStyle(r), c.Text)...)
			cells[i] = max(cells[i], withKerning(width))
			words[i] = max(words[i], withKerning(word))
		}
	}
	return cells, words
}

// tableWidth is what a table needs so that no cell wraps.
func (c Style) tableWidth(rows [][]markdown.Text) int {
	cells, _ := c.measureColumns(rows)
	return sum(cells) + (len(cells)-1)*c.dp(columnGap)
}

// columnWidths gives each column what its widest cell needs. If that is too
// much, the widest columns wrap first, and words break only once all have wrapped.
func (c Style) columnWidths(rows [][]markdown.Text, total int) []int {
	most, least := c.measureColumns(rows)
	room := total - (len(most)-1)*c.dp(columnGap)
	if sum(least) > room {
		most = least
		least = slices.Repeat([]int{c.dp(leastColumn)}, len(most))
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
