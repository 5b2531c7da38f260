package gioui

import (
	"fmt"
	"image"
	"slices"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
)

// enlarged is the picture that covers its tab, among those that the arrows lead to.
type enlarged struct {
	figures []figure
	index   int
	scroller
}

// enlarge opens the figure for which is reports true.
func (v *View) enlarge(figures []figure, is func(figure) bool) {
	if index := slices.IndexFunc(figures, is); index >= 0 {
		v.enlarged = &enlarged{figures: figures, index: index}
	}
}

// isEnlarged also closes the picture of a tab that is no longer in front.
func (v *View) isEnlarged() bool {
	if e := v.enlarged; e != nil && (e.figures[0].tab != v.model.Active() || e.figures[0].tab.Plain) {
		v.enlarged = nil
	}
	return v.enlarged != nil
}

// closeEnlarged keeps a second press of the key that did so from ending the ring.
func (v *View) closeEnlarged() {
	v.enlarged = nil
	v.model.Intercept(v.now)
}

func (e *enlarged) step(by int) {
	e.index = (e.index + by + len(e.figures)) % len(e.figures)
	e.scroll = 0
}

// largeSize fits a figure in room. One as tall as a whole web page keeps its width, and scrolls.
func (c *canvas) largeSize(f figure, room image.Point) image.Point {
	const tallestWhole = 2.4 // times its width: a phone's screen is less
	if float32(f.Size.Y) > tallestWhole*float32(f.Size.X) {
		room.Y = max(room.Y, tallestImage)
	}
	return c.documentStyle(0).Fitted(f.Picture, room)
}

// windowSize grows the window's size to suit all of the figures, so that the arrows stay put.
func (e *enlarged) windowSize(c *canvas, size, limit image.Point) image.Point {
	around := image.Pt(2*c.Dp(margin), c.Dp(titleBarHeight)+c.Dp(gap))
	for _, f := range e.figures {
		wanted := c.largeSize(f, limit.Sub(around)).Add(around)
		size = image.Pt(max(size.X, wanted.X), max(size.Y, min(wanted.Y, limit.Y)))
	}
	return size
}

func (e *enlarged) draw(c *canvas, area image.Rectangle) {
	f := e.figures[e.index]
	c.fill(area, c.chrome)
	c.zone(target{kind: onEnlarged, tab: f.tab}, area, pointer.CursorDefault)
	area = narrowed(area, c.Dp(margin))
	e.drawBar(c, f, cutTop(&area, c.Dp(titleBarHeight)))
	cutBottom(&area, c.Dp(gap))

	size := c.largeSize(f, area.Size())
	e.viewport = area
	e.height = size.Y
	e.scroll = max(0, min(e.scroll, size.Y-area.Dy()))
	box := centredIn(area, size)
	if size.Y > area.Dy() {
		box = rect(box.Min.X, area.Min.Y-e.scroll, size.X, size.Y)
	}
	unclip := c.clip(area.Inset(-c.line()))
	c.fill(box.Inset(-c.line()).Intersect(area.Inset(-c.line())), c.border)
	if err := c.drawImage(imageKey{f, true}, box, 0); err != nil {
		c.drawImageProblem(err, area)
	}
	unclip()
	c.drawScrollbar(&e.scroller, target{kind: onScrollbar, tab: f.tab})
}

func (e *enlarged) drawBar(c *canvas, f figure, row image.Rectangle) {
	button := func(symbol *icon, t target) {
		box, _ := c.flatButton(&row, t, c.Dp(iconButtonSize), c.Dp(iconButtonSize), false)
		c.icon(symbol, box.Min.X+(box.Dx()-c.Dp(iconSize))/2, box, c.text)
	}
	words := func(text string, after int) {
		label := c.label(text, smallText, c.muted, unbounded)
		c.write(label, cutRight(&row, label.Size.X+after).Min.X, row)
	}
	button(closeIcon, target{kind: onEnlarged, tab: f.tab, index: 1})
	words("Esc goes back", c.Dp(smallGap))
	cutRight(&row, c.Dp(margin))
	if len(e.figures) > 1 {
		button(rightIcon, target{kind: onFigureArrow, tab: f.tab, index: 1})
		words(fmt.Sprintf("%d of %d", e.index+1, len(e.figures)), c.Dp(tinyGap))
		cutRight(&row, c.Dp(tinyGap))
		button(leftIcon, target{kind: onFigureArrow, tab: f.tab, index: -1})
	}
	size := c.label(fmt.Sprintf("%d × %d", f.Size.X, f.Size.Y), barText, c.muted, unbounded)
	x := c.write(c.label(f.Caption, barText.bold(), c.text, row.Dx()-size.Size.X-2*c.Dp(gap)), row.Min.X, row)
	c.write(size, x+c.Dp(gap), row)
}

// enlargedInput reports whether the event was for the picture. Typing closes it, and goes on to the tab.
func (v *View) enlargedInput(e event.Event) bool {
	switch e := e.(type) {
	case keyPress:
		if v.enlarged.key(e.name, v.Dp(scrollStep)) {
			return true
		}
		v.closeEnlarged()
		return isEnter(e.name) || e.name == key.NameEscape
	case textInput:
		v.closeEnlarged()
	case pointer.Event:
		v.enlargedPointer(e)
		return true
	}
	return false
}

// key reports whether it has a use for that key.
func (e *enlarged) key(name key.Name, step int) bool {
	switch name {
	case key.NameLeftArrow:
		e.step(-1)
	case key.NameRightArrow:
		e.step(1)
	case key.NameUpArrow:
		e.scroll -= step
	case key.NameDownArrow:
		e.scroll += step
	case key.NamePageUp:
		e.scroll -= e.screenful()
	case key.NamePageDown:
		e.scroll += e.screenful()
	default:
		return false
	}
	return true
}

func (v *View) enlargedPointer(p pointer.Event) {
	e := v.enlarged
	m := &v.mouse
	at := p.Position.Round()
	v.model.Touch()
	switch {
	case p.Kind == pointer.Scroll:
		e.scroll += v.wheelDistance(p).Y
	case p.Kind == pointer.Press:
		m.pressed = m.targetAt(at)
		if m.pressed.kind == onScrollbar {
			e.grabThumb(at.Y)
		}
	case p.Kind == pointer.Drag && m.pressed.kind == onScrollbar:
		e.dragThumb(at.Y)
	case p.Kind != pointer.Release || m.pressed != m.targetAt(at):
	case m.pressed.kind == onFigureArrow:
		e.step(m.pressed.index)
	case m.pressed.kind == onEnlarged && v.admitsClick(m.pressed):
		v.closeEnlarged()
	}
}
