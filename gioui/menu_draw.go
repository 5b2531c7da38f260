package gioui

import (
	"image"
	"image/color"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/op/clip"
)

func (v *View) drawMenu(window image.Rectangle) {
	m := &v.menu
	if m.tab != v.model.Active() {
		*m = menu{}
	}
	if !m.isOpen() {
		return
	}
	v.zone(target{kind: onMenu}, window, pointer.CursorDefault)
	defer clip.Rect(window).Push(v.ops).Pop()
	event.Op(v.ops, m) // so that nothing beneath lights up

	box := v.placeMenu(window.Inset(v.Dp(smallGap)))
	v.drawShadow(box, v.shadow)
	v.panel(box, radius, v.menuFill, v.frame)
	box = box.Inset(v.Dp(menuInset))
	height := v.Dp(menuRowHeight)
	m.scroll = max(0, min(m.scroll, (len(m.items)-m.rows)*height))
	first := m.scroll / height
	if m.rows < len(m.items) {
		track := cutRight(&box, v.Dp(thinThumbWidth))
		thumb := rect(track.Min.X, track.Min.Y+track.Dy()*first/len(m.items), track.Dx(), max(track.Dx(), track.Dy()*m.rows/len(m.items)))
		v.rounded(thumb, track.Dx(), v.outline)
		cutRight(&box, v.Dp(tinyGap))
	}
	rows := box
	for i := first; i < first+m.rows; i++ {
		cursor := pointer.CursorPointer
		if m.items[i].isDisabled {
			cursor = pointer.CursorDefault
		}
		v.zone(target{kind: onMenuItem, index: i}, cutTop(&rows, height), cursor)
	}
	v.followPointer()
	for i := first; i < first+m.rows; i++ {
		v.drawMenuItem(m.items[i], cutTop(&box, height), i == m.cursor)
	}
}

// followPointer moves the cursor only when the pointer moves: one that rests
// where the menu opens picks nothing.
func (v *View) followPointer() {
	for {
		e, _ := v.mouse.source.Event(pointer.Filter{Target: &v.menu, Kinds: pointer.Move})
		move, ok := e.(pointer.Event)
		if !ok {
			return
		}
		v.menu.cursor = -1
		if t := v.mouse.targetAt(move.Position.Round()); t.kind == onMenuItem && !v.menu.items[t.index].isDisabled {
			v.menu.cursor = t.index
		}
	}
}

// drawShadow sets a box off from what lies beneath it.
func (c *canvas) drawShadow(box image.Rectangle, darkest float32) {
	spread := c.Dp(menuShadow)
	box = box.Add(image.Pt(0, spread/3)).Inset(-spread)
	core := image.Rectangle{Max: box.Size()}.Inset(2 * spread)
	mask := c.shape(shapeKey{size: box.Size(), isShadow: true}, func(p f32.Point) float32 {
		nearest := f32.Pt(min(max(p.X, float32(core.Min.X)), float32(core.Max.X)), min(max(p.Y, float32(core.Min.Y)), float32(core.Max.Y)))
		nearness := max(0, 1-length(p.Sub(nearest))/float32(2*spread))
		return 0.5 - nearness*nearness // shape takes 0.5 less the distance for the opacity
	})
	c.scene.Stencil(mask, box.Min, color.NRGBA{A: uint8(255 * darkest)})
}

func (v *View) placeMenu(room image.Rectangle) image.Rectangle {
	m := &v.menu
	inset := v.Dp(menuInset)
	height := v.Dp(menuRowHeight)
	width := v.Dp(leastMenu)
	for _, item := range m.items {
		width = max(width, v.menuItemWidth(item)+2*inset)
	}
	width = min(width, room.Dx())
	anchor := m.anchor
	above, below := anchor.Min.Y-room.Min.Y, room.Max.Y-anchor.Max.Y
	space := max(above, below)
	left := anchor.Max.X - width
	if anchor.Empty() {
		space, left = room.Dy(), anchor.Min.X
	}
	m.rows = min(len(m.items), max(1, (space-2*inset)/height))
	size := image.Pt(width, m.rows*height+2*inset)

	corner := image.Pt(left, anchor.Max.Y+v.line())
	if size.Y > below && above > below {
		corner.Y = anchor.Min.Y - size.Y
	}
	corner.X = max(room.Min.X, min(corner.X, room.Max.X-size.X))
	corner.Y = max(room.Min.Y, min(corner.Y, room.Max.Y-size.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

func (v *View) menuItemWidth(item menuItem) int {
	width := v.label(item.label, barText, v.text, unbounded).Size.X + 2*v.Dp(padding)
	if item.unseen {
		width += v.Dp(dotSize) + v.Dp(smallGap)
	}
	if item.detail != "" {
		width += v.Dp(gap) + v.label(item.detail, smallText, v.muted, unbounded).Size.X
	}
	if item.key != "" {
		width += v.Dp(margin) + v.keycapWidth(item.key)
	}
	return width
}

func (v *View) drawMenuItem(item menuItem, row image.Rectangle, isCursor bool) {
	background := v.menuFill
	if isCursor {
		background = v.menuCursor
	} else if item.marked {
		background = v.chosen
	}
	if background != v.menuFill {
		v.rounded(row, v.Dp(menuInset), background)
	}
	row = narrowed(row, v.Dp(menuItemInset))
	if item.key != "" {
		v.keycap(item.key, cutRight(&row, v.keycapWidth(item.key)).Min.X, row, background)
	}
	if item.unseen {
		row.Min.X = v.dot(row.Min.X, row) + v.Dp(smallGap)
	}
	detail := v.label(item.detail, smallText, v.muted, unbounded).Size.X
	label := v.label(item.label, barText, v.textInk(!item.isDisabled), row.Dx()-min(detail, row.Dx()/2))
	row.Min.X = v.write(label, row.Min.X, row) + v.Dp(gap)
	if item.detail != "" && row.Dx() > 0 {
		v.write(v.label(item.detail, smallText, v.muted, row.Dx()), row.Min.X, row)
	}
}
