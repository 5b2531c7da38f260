package gioui

import (
	"image"

	"gioui.org/io/pointer"
)

// A scroller is a view onto something that may be taller than it.
type scroller struct {
	viewport  image.Rectangle // as last drawn
	height    int             // of what it shows
	scroll    int
	thumb     image.Rectangle
	grabbedAt int // how far down the thumb it is held
}

// farAway is a distance to scroll that reaches the end of anything.
const farAway = 1 << 30

// origin is where in the window the corner of what it shows lies.
func (s *scroller) origin() image.Point { return s.viewport.Min.Sub(image.Pt(0, s.scroll)) }

func (s *scroller) overflow() int { return max(0, s.height-s.viewport.Dy()) }

// screenful is the distance of Page Down, which keeps a little of what was in view.
func (s *scroller) screenful() int { return s.viewport.Dy() * 7 / 8 }

func (s *scroller) grabThumb(y int) {
	s.grabbedAt = s.thumb.Dy() / 2
	if s.thumb.Min.Y <= y && y < s.thumb.Max.Y {
		s.grabbedAt = y - s.thumb.Min.Y
	}
	s.dragThumb(y)
}

func (s *scroller) dragThumb(y int) {
	top := y - s.grabbedAt - s.viewport.Min.Y
	travel := s.viewport.Dy() - s.thumb.Dy()
	switch {
	case top <= 0:
		s.scroll = -farAway
	case top >= travel:
		s.scroll = farAway
	default:
		s.scroll = top * s.overflow() / travel
	}
}

// drawScrollbar draws the thumb, and a line at each edge that hides something.
func (c *canvas) drawScrollbar(s *scroller, t target) {
	if s.overflow() == 0 {
		return
	}
	area := narrowed(s.viewport, -c.Dp(margin))
	edges := area
	if s.scroll > 0 {
		c.fill(cutTop(&edges, c.line()), c.border)
	}
	if s.scroll < s.overflow() {
		c.fill(cutBottom(&edges, c.line()), c.border)
	}
	track := cutRight(&area, c.Dp(margin))
	length := min(max(c.Dp(leastScrollbar), track.Dy()*track.Dy()/s.height), track.Dy())
	s.thumb = rect(track.Min.X+c.Dp(mediumGap), track.Min.Y+(track.Dy()-length)*s.scroll/s.overflow(), c.Dp(scrollbarWidth), length)
	ink := c.outline
	if c.zone(t, track, pointer.CursorPointer) {
		ink = c.text
	}
	c.rounded(s.thumb, c.Dp(radius), ink)
}

// wheelSteps turns the wheel's distance into whole rows or tabs, and keeps the remainder.
type wheelSteps struct{ rest int }

func (w *wheelSteps) add(distance, perStep int) (steps int) {
	w.rest += distance
	steps = w.rest / perStep
	w.rest %= perStep
	return steps
}
