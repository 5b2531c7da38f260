package document

import (
	"image"
	"slices"
	"sort"

	pictures "github.com/ring-mcp/ring-mcp/internal/ring/picture"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A FramedPicture is a picture at its place in a drawing.
type FramedPicture struct {
	content.Picture
	Frame image.Rectangle
	// Shown is its size, in the middle of Frame.
	Shown image.Point
}

// Fitted is a figure's size within room. A small one gets a point for each of its pixels.
func (c Style) Fitted(f content.Picture, room image.Point) image.Point {
	natural := image.Pt(c.dp(float32(f.Size.X)), c.dp(float32(f.Size.Y)))
	return pictures.Within(image.Pt(max(1, natural.X), max(1, natural.Y)), room)
}

// figuresPerRow puts more side by side where they are narrow, as phones' screens are.
func (c Style) figuresPerRow(figures []content.Picture) int {
	most := min(max(c.dp(ReadingWidth+figureGap)/c.figurePitch(figures), 2), 4)
	rows := (len(figures) + most - 1) / most
	return (len(figures) + rows - 1) / rows
}

// figurePitch is the widest frame at its full height, with the gap after it.
func (c Style) figurePitch(figures []content.Picture) int {
	widest := c.dp(leastFrameWidth)
	for _, f := range figures {
		widest = max(widest, c.Fitted(f, image.Pt(unbounded, c.dp(tallestFigure))).X+2*c.line())
	}
	return widest + c.dp(figureGap)
}

func (c Style) figuresWidth(figures []content.Picture) int {
	return min(c.figuresPerRow(figures)*c.figurePitch(figures)-c.dp(figureGap), c.dp(ReadingWidth))
}

// figureSections makes a section of each row.
func (d *Document) figureSections(figures []content.Picture) (sections []section) {
	perRow := d.figuresPerRow(figures)
	for row := range slices.Chunk(figures, perRow) {
		above := 0
		if len(sections) > 0 {
			above = d.dp(gap)
		}
		build := func(c *builder, in column) {
			c.height += above
			c.figureRow(row, (in.width+c.dp(figureGap))*len(row)/perRow-c.dp(figureGap), in)
		}
		sections = append(sections, section{height: d.dp(tallestFigure), lines: atLeast(1), build: build, endsSelection: true})
	}
	return sections
}

// figureRow makes its pictures as tall as width lets them be. Their frames have one height, so that the captions line up.
func (c *builder) figureRow(row []content.Picture, width int, in column) {
	leastWidth := min(c.dp(leastFrameWidth), (width+c.dp(figureGap))/len(row)-c.dp(figureGap))
	borders := 2 * c.line()
	tooWide := func(height int) bool {
		total := -c.dp(figureGap)
		for _, f := range row {
			total += max(leastWidth, c.Fitted(f, image.Pt(unbounded, height+1)).X+borders) + c.dp(figureGap)
		}
		return total > width
	}
	room := image.Pt(width-borders, sort.Search(c.dp(tallestFigure), tooWide))
	// Equal cells line up with the options below, and keep a very wide picture from squeezing its neighbours.
	differs := func(f content.Picture) bool { return c.Fitted(f, room) != c.Fitted(row[0], room) }
	if !slices.ContainsFunc(row, differs) || room.Y < c.dp(leastFrameHeight) {
		room = image.Pt((width+c.dp(figureGap))/len(row)-c.dp(figureGap)-borders, c.dp(tallestFigure))
	}
	height := c.dp(leastFrameHeight)
	for _, f := range row {
		height = max(height, c.Fitted(f, room).Y+borders)
	}
	at := image.Pt(in.x, c.height)
	for _, f := range row {
		size := c.Fitted(f, room)
		frame := rect(at.X, at.Y, max(size.X+borders, leastWidth), height)
		c.Figures = append(c.Figures, FramedPicture{f, frame, size})
		line := typeset.Frame{Width: frame.Dx(), LineHeight: c.dp(SmallText.Leading), OneLine: true}
		if len(row) == 1 {
			line.Width = width
		}
		caption := c.Place(line, image.Pt(at.X, frame.Max.Y+c.dp(tinyGap)), c.span(f.Caption, SmallText, c.Muted))
		c.Texts = append(c.Texts, caption)
		c.height = caption.Box.Max.Y
		at.X = frame.Max.X + c.dp(figureGap)
	}
}
