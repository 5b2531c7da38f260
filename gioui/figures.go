package gioui

import (
	"fmt"
	"image"
	"slices"
	"sort"

	"gioui.org/io/pointer"
	"gioui.org/unit"

	pictures "github.com/ring-mcp/ring-mcp/internal/ring/picture"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A framedPicture is a picture at its place in a drawing.
type framedPicture struct {
	content.Picture
	frame, box image.Rectangle
}

// fitted is a figure's size within room. A small one gets a point for each of its pixels.
func (c *canvas) fitted(f content.Picture, room image.Point) image.Point {
	natural := image.Pt(c.Dp(unit.Dp(f.Size.X)), c.Dp(unit.Dp(f.Size.Y)))
	return pictures.Within(image.Pt(max(1, natural.X), max(1, natural.Y)), room)
}

// figuresPerRow puts more side by side where they are narrow, as phones' screens are.
func (c *canvas) figuresPerRow(figures []content.Picture) int {
	most := min(max(c.Dp(readingWidth-2*margin+figureGap)/c.figurePitch(figures), 2), 4)
	rows := (len(figures) + most - 1) / most
	return (len(figures) + rows - 1) / rows
}

// figurePitch is the widest frame at its full height, with the gap after it.
func (c *canvas) figurePitch(figures []content.Picture) int {
	widest := c.Dp(leastFrameWidth)
	for _, f := range figures {
		widest = max(widest, c.fitted(f, image.Pt(unbounded, c.Dp(tallestFigure))).X+2*c.line())
	}
	return widest + c.Dp(figureGap)
}

func (c *canvas) figuresWidth(figures []content.Picture) int {
	return min(c.figuresPerRow(figures)*c.figurePitch(figures)-c.Dp(figureGap), c.Dp(readingWidth-2*margin))
}

// figureSections makes a section of each row.
func (s *sheet) figureSections(figures []content.Picture) (sections []section) {
	perRow := s.figuresPerRow(figures)
	for row := range slices.Chunk(figures, perRow) {
		above := 0
		if len(sections) > 0 {
			above = s.Dp(gap)
		}
		compose := func(c *composer, in column) {
			c.height += above
			c.figureRow(row, (in.width+c.Dp(figureGap))*len(row)/perRow-c.Dp(figureGap), in)
		}
		sections = append(sections, section{height: s.Dp(tallestFigure), lines: atLeast(1), compose: compose, endsSelection: true})
	}
	return sections
}

// figureRow makes its pictures as tall as width lets them be. Their frames have one height, so that the captions line up.
func (c *composer) figureRow(row []content.Picture, width int, in column) {
	leastWidth := min(c.Dp(leastFrameWidth), (width+c.Dp(figureGap))/len(row)-c.Dp(figureGap))
	borders := 2 * c.line()
	tooWide := func(height int) bool {
		total := -c.Dp(figureGap)
		for _, f := range row {
			total += max(leastWidth, c.fitted(f, image.Pt(unbounded, height+1)).X+borders) + c.Dp(figureGap)
		}
		return total > width
	}
	room := image.Pt(width-borders, sort.Search(c.Dp(tallestFigure), tooWide))
	// Equal cells line up with the options below, and keep a very wide picture from squeezing its neighbours.
	differs := func(f content.Picture) bool { return c.fitted(f, room) != c.fitted(row[0], room) }
	if !slices.ContainsFunc(row, differs) || room.Y < c.Dp(leastFrameHeight) {
		room = image.Pt((width+c.Dp(figureGap))/len(row)-c.Dp(figureGap)-borders, c.Dp(tallestFigure))
	}
	height := c.Dp(leastFrameHeight)
	for _, f := range row {
		height = max(height, c.fitted(f, room).Y+borders)
	}
	at := image.Pt(in.x, c.height)
	for _, f := range row {
		size := c.fitted(f, room)
		frame := rect(at.X, at.Y, max(size.X+borders, leastWidth), height)
		c.figures = append(c.figures, framedPicture{f, frame, centredIn(frame, size)})
		line := typeset.Frame{Width: frame.Dx(), LineHeight: c.Dp(smallText.leading), OneLine: true}
		if len(row) == 1 {
			line.Width = width
		}
		caption := c.place(line, image.Pt(at.X, frame.Max.Y+c.Dp(tinyGap)), c.span(f.Caption, smallText, c.muted))
		c.passages = append(c.passages, caption)
		c.height = caption.box.Max.Y
		at.X = frame.Max.X + c.Dp(figureGap)
	}
}

func centredIn(box image.Rectangle, size image.Point) image.Rectangle {
	return rect(box.Min.X+(box.Dx()-size.X)/2, centred(box, size.Y), size.X, size.Y)
}

func (v *View) drawFigures(p *page, piece *piece) {
	origin := p.origin().Add(image.Pt(0, piece.top))
	for _, f := range piece.drawing.figures {
		frame, box := f.frame.Add(origin), f.box.Add(origin)
		if !frame.Overlaps(p.viewport) {
			continue
		}
		hovered := v.zone(target{kind: onFigure, tab: p.tab, index: f.Index}, frame.Intersect(p.viewport), pointer.CursorPointer)
		v.panel(frame, radius, v.raised, v.pictureBorder(hovered))
		corner := 0
		if box.Dx() >= frame.Dx()-v.Dp(radius) && box.Dy() >= frame.Dy()-v.Dp(radius) { // it reaches the frame's corners
			corner = v.Dp(radius) - v.line()
		}
		if err := v.drawImage(imageKey{figure: figure{Picture: f.Picture, tab: p.tab}}, box, corner); err != nil {
			v.drawImageProblem(err, frame)
		}
	}
}

func (v *View) drawImageProblem(err error, frame image.Rectangle) {
	inside := frame.Inset(v.Dp(smallGap))
	lines := typeset.Frame{Width: inside.Dx(), LineHeight: v.Dp(smallText.leading), Justified: true, Align: typeset.Center}
	text := v.set(lines, v.span(fmt.Sprintf("Not shown: %v.", err), smallText, v.muted))
	v.paragraph(text, image.Pt(inside.Min.X, max(inside.Min.Y, centred(inside, text.Size.Y))), inside)
}
