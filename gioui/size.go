package gioui

import (
	"image"
	"slices"

	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

const (
	// The window's size suits the first so many tabs. It grows for a later one when that comes to the front.
	measuredTabs = 12
)

// sizing keeps the buttons in their place while there are several tabs.
type sizing struct {
	asked sizeQuestion
	size  image.Point // which does not shrink until one tab is left
}

// A sizeQuestion is all that the size depends on, apart from what is typed.
type sizeQuestion struct {
	tabs   [measuredTabs + 1]*tabs.Tab
	bars   int
	metric unit.Metric
	limit  image.Point
}

// Size is the size that the window should have, up to limit. It suits every
// tab, so that changing tabs moves no button.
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
	s := &v.sizing
	question := sizeQuestion{bars: v.barsHeight(), metric: v.Metric, limit: limit}
	measured := question.tabs[:copy(question.tabs[:measuredTabs], v.model.Tabs())]
	active := v.model.Active()
	if active != nil && !slices.Contains(measured, active) {
		measured = append(measured, active)
	}
	if question != s.asked {
		var least image.Point
		if len(measured) > 1 && question.metric == s.asked.metric && limit == s.asked.limit {
			least = s.size
		}
		size := v.sizeFor(measured, least, limit)
		s.asked, s.size = question, size
	}
	if active != nil { // its reply or a notice may have changed
		height := v.heightFor(v.page(), s.size.X, limit.Y)
		if len(measured) == 1 || height > s.size.Y {
			s.size.Y = height
		}
	}
	return s.size
}

func (v *View) sizeFor(open []*tabs.Tab, least, limit image.Point) image.Point {
	size := image.Pt(max(least.X, v.Dp(Width)), least.Y)
	for _, t := range open {
		size.X = max(size.X, v.pageOf(t).windowWidth(&v.canvas))
	}
	size.X = min(size.X, limit.X)
	for _, t := range open {
		size.Y = max(size.Y, v.heightFor(v.pageOf(t), size.X, limit.Y))
	}
	size.Y = min(max(size.Y, v.barsHeight()+v.Dp(originHeight)), limit.Y)
	return size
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
