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

func (p *page) figures() (figures []figure) {
	for _, b := range p.content.Blocks {
		for _, each := range b.Pictures {
			figures = append(figures, figure{Picture: each, tab: p.tab})
		}
	}
	return figures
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
func (v *View) largeSize(f figure, room image.Point) image.Point {
	const tallestWhole = 2.4 // times its width: a phone's screen is less
	if float32(f.Size.Y) > tallestWhole*float32(f.Size.X) {
		room.Y = max(room.Y, tallestImage)
	}
	return v.documentStyle(0).Fitted(f.Picture, room)
}

// withRoomForEnlarged grows the window's size to suit all of the figures, so that the arrows stay put.
func (v *View) withRoomForEnlarged(size, limit image.Point) image.Point {
	if !v.isEnlarged() {
		return size
	}
	around := image.Pt(2*v.Dp(margin), v.Dp(titleBarHeight)+v.Dp(gap))
	for _, f := range v.enlarged.figures {
		wanted := v.largeSize(f, limit.Sub(around)).Add(around)
		size = image.Pt(max(size.X, wanted.X), max(size.Y, min(wanted.Y, limit.Y)))
	}
	return size
}

func (v *View) drawEnlarged(area image.Rectangle) {
	e := v.enlarged
	f := e.figures[e.index]
	v.fill(area, v.chrome)
	v.zone(target{kind: onEnlarged, tab: f.tab}, area, pointer.CursorDefault)
	area = narrowed(area, v.Dp(margin))
	v.drawEnlargedBar(f, cutTop(&area, v.Dp(titleBarHeight)))
	cutBottom(&area, v.Dp(gap))

	size := v.largeSize(f, area.Size())
	e.viewport = area
	e.height = size.Y
	e.scroll = max(0, min(e.scroll, size.Y-area.Dy()))
	box := centredIn(area, size)
	if size.Y > area.Dy() {
		box = rect(box.Min.X, area.Min.Y-e.scroll, size.X, size.Y)
	}
	unclip := v.clip(area.Inset(-v.line()))
	v.fill(box.Inset(-v.line()).Intersect(area.Inset(-v.line())), v.border)
	if err := v.drawImage(imageKey{f, true}, box, 0); err != nil {
		v.drawImageProblem(err, area)
	}
	unclip()
	v.drawScrollbar(&e.scroller, target{kind: onScrollbar, tab: f.tab})
}

func (v *View) drawEnlargedBar(f figure, row image.Rectangle) {
	e := v.enlarged
	button := func(symbol *icon, t target) {
		box, _ := v.flatButton(&row, t, v.Dp(iconButtonSize), v.Dp(iconButtonSize))
		v.icon(symbol, box.Min.X+(box.Dx()-v.Dp(iconSize))/2, box, v.text)
	}
	words := func(text string, after int) {
		label := v.label(text, smallText, v.muted, unbounded)
		v.write(label, cutRight(&row, label.Size.X+after).Min.X, row)
	}
	button(closeIcon, target{kind: onEnlarged, tab: f.tab, index: 1})
	words("Esc goes back", v.Dp(smallGap))
	cutRight(&row, v.Dp(margin))
	if len(e.figures) > 1 {
		button(rightIcon, target{kind: onFigureArrow, tab: f.tab, index: 1})
		words(fmt.Sprintf("%d of %d", e.index+1, len(e.figures)), v.Dp(tinyGap))
		cutRight(&row, v.Dp(tinyGap))
		button(leftIcon, target{kind: onFigureArrow, tab: f.tab, index: -1})
	}
	size := v.label(fmt.Sprintf("%d × %d", f.Size.X, f.Size.Y), barText, v.muted, unbounded)
	x := v.write(v.label(f.Caption, barText.bold(), v.text, row.Dx()-size.Size.X-2*v.Dp(gap)), row.Min.X, row)
	v.write(size, x+v.Dp(gap), row)
}

// enlargedInput reports whether the event was for the picture. Typing closes it, and goes on to the tab.
func (v *View) enlargedInput(e event.Event) bool {
	switch e := e.(type) {
	case keyPress:
		return v.enlargedKey(e.name)
	case textInput:
		v.closeEnlarged()
	case pointer.Event:
		v.enlargedPointer(e)
		return true
	}
	return false
}

func (v *View) enlargedKey(name key.Name) bool {
	e := v.enlarged
	switch name {
	case key.NameLeftArrow:
		e.step(-1)
	case key.NameRightArrow:
		e.step(1)
	case key.NameUpArrow:
		e.scroll -= v.Dp(scrollStep)
	case key.NameDownArrow:
		e.scroll += v.Dp(scrollStep)
	case key.NamePageUp:
		e.scroll -= e.screenful()
	case key.NamePageDown:
		e.scroll += e.screenful()
	default:
		v.closeEnlarged()
		return isEnter(name) || name == key.NameEscape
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
