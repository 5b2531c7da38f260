package gioui

import (
	"image"

	"gioui.org/io/pointer"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// The edges that can be dragged, as a target's index. Both make the corner.
const (
	rightEdge = 1 << iota
	bottomEdge
)

// A grip is the window's size as the person has set it.
type grip struct {
	window image.Point // as last drawn
	from   image.Point // its size when the drag began
	size   image.Point // zero while the content decides
	chosen image.Point // size, before a ring or a reply made it grow
	// A change of either may need more room than size has.
	newest *tabs.Tab
	metric unit.Metric
}

// drawGrip lets the right and bottom edges be dragged. The window has no frame for that.
func (v *View) drawGrip(window image.Rectangle) {
	v.grip.window = window.Size()
	if v.FixedSize {
		return
	}
	corner := image.Rectangle{Min: window.Max.Sub(image.Pt(v.Dp(cornerWidth), v.Dp(cornerWidth))), Max: window.Max}
	v.icon(gripIcon, corner.Min.X, corner, v.frame)
	cutTop(&window, v.Dp(titleBarHeight))
	v.zone(target{kind: onGrip, index: rightEdge}, cutRight(&window, v.Dp(edgeWidth)), pointer.CursorEastWestResize)
	v.zone(target{kind: onGrip, index: bottomEdge}, cutBottom(&window, v.Dp(edgeWidth)), pointer.CursorNorthSouthResize)
	v.zone(target{kind: onGrip, index: rightEdge | bottomEdge}, corner, pointer.CursorSouthEastResize)
}

// grab starts a drag. A double click lets the content decide again.
func (g *grip) grab(presses int) {
	g.from = g.window
	if presses == 2 {
		g.set(image.Point{})
	}
}

func (g *grip) drag(edges int, by image.Point) {
	g.size = g.from
	if edges&rightEdge != 0 {
		g.size.X += by.X
	}
	if edges&bottomEdge != 0 {
		g.size.Y += by.Y
	}
	g.chosen = g.size
}

func (g *grip) set(size image.Point) {
	g.size = size
	g.chosen = size
}

// SetSize keeps a size that the person has given the window.
func (v *View) SetSize(size image.Point) { v.grip.set(size) }

// sizeByHand reports false while the content decides.
func (v *View) sizeByHand(limit image.Point) (image.Point, bool) {
	g := &v.grip
	open := v.model.Tabs()
	isNew := len(open) > 0 && (open[len(open)-1] != g.newest || v.Metric != g.metric)
	if isNew {
		g.metric = v.Metric
		g.newest = open[len(open)-1]
	}
	if g.size == (image.Point{}) {
		return g.size, false
	}
	g.size.X = max(g.size.X, min(v.Dp(leastWidth), limit.X))
	g.size.Y = max(g.size.Y, min(v.Dp(leastHeight), limit.Y, g.window.Y))
	if isNew {
		v.growFor(v.pageOf(g.newest), min(v.Dp(roomyHeight), limit.Y))
	}
	if len(open) > 0 { // a long reply or a notice must not push the question out
		p := v.page()
		v.growFor(p, min(v.heightAround(p, g.size.X-2*v.Dp(margin))+v.Dp(leastQuestion), limit.Y))
	}
	return g.size, true
}

// growFor makes a size that was set by hand as tall as p needs, up to limit.
func (v *View) growFor(p *page, limit int) {
	if needed := v.heightFor(p, v.grip.size.X, limit); needed > v.grip.size.Y {
		v.grip.size.Y = needed
	}
}
