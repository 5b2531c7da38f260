package gioui

import (
	"image"
	"image/color"
	"strconv"

	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/document"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// optionsShare is the percentage of the room that the options get if the message does not fit.
const optionsShare = 45

// An optionList is a ring's options, laid out at one width.
type optionList struct {
	options []option
	height  int
}

type option struct {
	box   image.Rectangle
	texts []document.TextBox
}

// newOptionList stacks the options. In a widened window, short ones share a
// row: all three if there are three, and else two.
func (c *canvas) newOptionList(r ring.Request, mode typeset.Mode, width int) (list optionList) {
	r = r.Readable()
	descriptions := make([]string, len(r.Options))
	copy(descriptions, r.Descriptions)
	// row returns nil if an option that shares it would take more than one line.
	row := func(first, count, top int) (row []option) {
		between := c.Dp(smallGap)
		for i := range count {
			from, to := i*(width+between)/count, (i+1)*(width+between)/count-between
			o := c.option(r.Options[first+i], descriptions[first+i], mode, rect(from, top, to-from, 0))
			if count > 1 && o.box.Dy() > c.Dp(rowHeight) {
				return nil
			}
			row = append(row, o)
		}
		return row
	}
	most := 1
	switch isWide := width >= c.Dp(sharedRowWidth); {
	case isWide && len(r.Options) == 3:
		most = 3
	case isWide:
		most = 2
	}
	top := 0
	for first := 0; first < len(r.Options); first = len(list.options) {
		for count := min(most, len(r.Options)-first); len(list.options) == first; count-- {
			list.options = append(list.options, row(first, count, top)...)
		}
		list.height = list.options[first].box.Max.Y
		top = list.height + c.Dp(smallGap)
	}
	return list
}

// option is as wide as in, and starts at its top.
func (c *canvas) option(name, description string, mode typeset.Mode, in image.Rectangle) (o option) {
	inset := (c.Dp(rowHeight) - c.Dp(bodyText.leading)) / 2
	before, after := c.Dp(padding+iconSize+tickGap), c.Dp(padding+chipHeight+mediumGap)
	at := image.Pt(in.Min.X+before, in.Min.Y+inset)
	add := func(text string, style textStyle, ink color.NRGBA) {
		frame := typeset.Frame{Width: in.Dx() - before - after, LineHeight: c.Dp(style.leading)}
		text = ring.Reveal(text)
		if mode != typeset.Plain { // which spells out more, and loads no system font
			text = c.setter.SpellUndrawn(text)
		}
		o.texts = append(o.texts, c.documentStyle(mode).Place(frame, at, c.span(text, style, ink)))
		at.Y = o.texts[len(o.texts)-1].Box.Max.Y
	}
	add(name, bodyText, c.text)
	if description != "" {
		add(description, barText, c.muted)
	}
	o.box = image.Rect(in.Min.X, in.Min.Y, in.Max.X, at.Y+c.Dp(rowHeight)-c.Dp(bodyText.leading)-inset)
	return o
}

// drawOptions takes the options off the bottom of area. They share room with the message, stay
// in view while that scrolls, and scroll by themselves if there is no room for all.
func (v *View) drawOptions(p *page, area *image.Rectangle, room int) {
	list := p.optionList
	s := &p.optionScroll
	if list.height == 0 {
		return
	}
	room = max(room-p.doc.HeightUpTo(room), min(room*optionsShare/100, room-v.Dp(leastMessage)), v.Dp(rowHeight))
	s.height = list.height
	cursor := p.tab.Cursor
	if p.tab.IsPrompt() {
		cursor = p.tab.GrantCursor
		p.followCursor = p.followCursor || v.model.IsArmed(cursor, v.now)
		cutBottom(area, v.Dp(gap))
		s.viewport = cutBottom(area, min(list.height, room))
	} else {
		s.viewport = cutBottom(area, min(list.height, room))
		cutBottom(area, v.Dp(gap))
	}
	if p.followCursor && 0 <= cursor && cursor < len(list.options) {
		box := list.options[cursor].box
		s.scroll = min(max(s.scroll, box.Max.Y+v.Dp(smallGap)-s.viewport.Dy()), box.Min.Y-v.Dp(smallGap))
	}
	p.followCursor = false
	s.scroll = min(max(s.scroll, 0), s.overflow())

	unclip := v.clip(s.viewport)
	for i, o := range list.options {
		switch box := o.box.Add(s.origin()); {
		case !box.Overlaps(s.viewport):
			continue
		case !p.tab.IsPrompt():
			v.drawOption(p, i, box)
		case p.tab.Buttons[i].Effect == ring.AllowsMore:
			v.drawGrant(p, i, box)
		}
		for _, text := range o.texts {
			v.paragraph(text.Paragraph, text.Box.Min.Add(s.origin()), s.viewport)
		}
	}
	unclip()
	v.drawScrollbar(s, target{kind: onScrollbar, tab: p.tab, index: ofOptions})
}

// drawOption draws all but its text.
func (v *View) drawOption(p *page, i int, box image.Rectangle) {
	t := p.tab
	selected := t.IsSelected(i)
	colors := v.optionColors(selected)
	if v.zone(target{kind: onOption, tab: t, index: i}, box.Intersect(p.optionScroll.viewport), pointer.CursorPointer) {
		colors.fill = colors.hoveredFill
	}
	if t.Cursor == i && v.takesKeys() && (!selected || !t.IsSingle()) {
		colors.border = colors.cursorBorder
	}
	v.panel(box.Intersect(p.optionScroll.viewport.Inset(-2*v.Dp(radius))), radius, colors.fill, colors.border)

	firstLine := rect(box.Min.X+v.Dp(padding), box.Min.Y, box.Dx()-2*v.Dp(padding), v.Dp(rowHeight))
	v.drawTick(firstLine, t.IsSingle(), selected, colors)
	if i < tabs.NumberedOptions && v.takesKeys() && !t.Writing() {
		v.keycap(strconv.Itoa(i+1), firstLine.Max.X-v.Dp(chipHeight), firstLine, colors.fill)
	}
}

// drawTick draws a radio button or a check box at the start of row.
func (v *View) drawTick(row image.Rectangle, isRadio, selected bool, colors optionColors) {
	size := v.Dp(iconSize)
	box := rect(row.Min.X, centred(row, size), size, size)
	corner := v.Dp(chipRadius)
	if isRadio {
		corner = size
	}
	v.rounded(box, corner, colors.tick)
	switch {
	case !selected:
		v.rounded(box.Inset(v.Dp(emptyTickLine)), corner-v.Dp(emptyTickLine), colors.fill)
	case isRadio:
		v.rounded(box.Inset(v.Dp(pickedTickLine)), corner, colors.fill)
	default:
		v.icon(checkIcon, box.Min.X, box, v.surface)
	}
}
