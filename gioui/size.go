package gioui

import (
	"cmp"
	"image"

	"gioui.org/unit"
)

// Size is the size that the window should have, up to limit. It suits the tab in
// front, so that a ring which waits behind changes nothing.
func (v *View) Size(metric unit.Metric, limit image.Point) image.Point {
	v.largestZoom = largestZoom(metric, limit.Y)
	v.prepare(metric)
	if size, ok := v.sizeByHand(limit); ok {
		return size
	}
	if v.isEnlarged() {
		return v.enlarged.windowSize(&v.canvas, v.measure(limit), limit)
	}
	return v.measure(limit)
}

func (v *View) measure(limit image.Point) image.Point {
	if v.model.Active() != nil { // else the window is about to close, and stays as it is
		width := min(max(v.Dp(Width), v.page().windowWidth(&v.canvas)), limit.X)
		v.measured = image.Pt(width, v.heightFor(v.page(), width, limit.Y))
	}
	return cmp.Or(v.measured, image.Pt(v.Dp(Width), v.barsHeight()))
}

func (v *View) barsHeight() int {
	return v.Dp(titleBarHeight) + v.mistakesHeight() + v.stripHeight() + v.Dp(footerHeight)
}

// heightAround is that of all but the message and the options, which can scroll.
func (v *View) heightAround(p *page, width int) int {
	v.fitPage(p, width)
	height := v.barsHeight() + v.originHeight(p.tab, width) + v.noticeHeight(p.tab, width) + v.fieldHeight(p)
	if p.optionList.height > 0 {
		height += v.Dp(gap)
	}
	return height
}

func (v *View) heightFor(p *page, windowWidth, limit int) int {
	width := windowWidth - 2*v.Dp(margin)
	height := v.heightAround(p, width)
	height += p.optionList.height
	height += p.doc.HeightUpTo(limit - height)
	if p.isCut {
		return limit
	}
	return min(height, limit)
}
