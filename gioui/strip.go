package gioui

import (
	"fmt"
	"image"
	"slices"

	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A strip is the row of tabs. It scrolls by whole tabs, and only those in view
// are measured, so a thousand cost no more than five.
type strip struct {
	first, shown int
	followed     *tabs.Tab // the active tab, as last scrolled into view
	followedAt   int       // and its index then
	wheel        wheelSteps
}

func (v *View) stripHeight() int {
	if v.model.Len() < 2 {
		return 0
	}
	if v.model.TitlesRepeat() { // for the subtitles
		return v.Dp(stripHeight) + v.Dp(gap)
	}
	return v.Dp(stripHeight)
}

// A tabLabel is what the strip shows of a tab.
type tabLabel struct {
	title, subtitle *typeset.Paragraph // subtitle is nil while titles differ
	width           int
}

func (v *View) tabLabel(t *tabs.Tab, stripWidth int) tabLabel {
	active := t == v.model.Active()
	marks := 0
	if !t.Seen && !active {
		marks += v.Dp(dotSize + smallGap)
	}
	if t.Origin.Host != "" {
		marks += v.Dp(iconSize + smallGap)
	}
	// A few tabs squeeze together to fit. More than that scroll.
	room := v.Dp(widestTabText)
	if share := stripWidth/v.model.Len() - 2*v.Dp(padding); share >= v.Dp(narrowestTabText) {
		room = min(share-marks, 2*v.Dp(widestTabText))
	}
	mode := modeOf(t)
	style := barText.in(mode)
	if active {
		style = style.bold()
	}
	l := tabLabel{title: v.label(t.Heading(), style, v.textInk(active), room)}
	l.width = l.title.Size.X
	if v.model.TitlesRepeat() {
		l.subtitle = v.label(v.model.Subtitle(t), keyText.in(mode), v.muted, room)
		l.width = max(l.width, l.subtitle.Size.X)
	}
	l.width += marks + 2*v.Dp(padding)
	return l
}

func (v *View) drawStrip(row image.Rectangle) {
	if row.Empty() {
		return
	}
	v.fill(row, v.chrome)
	v.zone(target{kind: onStrip}, row, pointer.CursorDefault)
	row = narrowed(row, v.Dp(mediumGap))
	s := &v.strip
	all := v.model.Tabs()
	whole := row.Dx()
	// earliest is the first tab of the longest run that ends at last and fits.
	earliest := func(last, room int) int {
		first := last
		room -= v.tabLabel(all[last], whole).width
		for ; first > 0; first-- {
			room -= v.tabLabel(all[first-1], whole).width
			if room < 0 {
				break
			}
		}
		return first
	}
	most := whole / v.Dp(2*padding) // that could fit, if their titles took no room
	var unseenMark image.Rectangle
	if len(all) > most || earliest(len(all)-1, whole) > 0 {
		v.menuButton(&row, target{kind: onTabList}, fmt.Sprint("All ", len(all)))
		unseenMark = cutRight(&row, v.Dp(dotSize))
	}
	if active := slices.Index(all, v.model.Active()); all[active] != s.followed || active != s.followedAt {
		s.followed = all[active]
		s.followedAt = active
		s.first = min(max(s.first, earliest(active, row.Dx())), active)
	}
	s.first = max(s.first, 0)
	if len(all)-s.first <= most {
		s.first = min(s.first, earliest(len(all)-1, row.Dx()))
	}
	for s.shown = 0; s.first+s.shown < len(all); s.shown++ {
		t := all[s.first+s.shown]
		label := v.tabLabel(t, whole)
		if label.width > row.Dx() && s.shown > 0 {
			break
		}
		v.drawTab(t, label, cutLeft(&row, label.width))
	}
	isUnseen := func(t *tabs.Tab) bool { return !t.Seen }
	if slices.ContainsFunc(all[:s.first], isUnseen) || slices.ContainsFunc(all[s.first+s.shown:], isUnseen) {
		v.dot(unseenMark.Min.X+v.line(), unseenMark)
	}
}

func (v *View) drawTab(t *tabs.Tab, label tabLabel, box image.Rectangle) {
	active := t == v.model.Active()
	if hovered := v.zone(target{kind: onTab, tab: t}, box, pointer.CursorPointer); hovered || active {
		ink := v.hover
		if active {
			ink = v.surface
		}
		shape := box
		v.rounded(shape, v.Dp(radius), ink)
		v.fill(cutBottom(&shape, v.Dp(radius)), ink)
	}
	x := box.Min.X + v.Dp(padding)
	if !t.Seen && !active {
		x = v.dot(x, box) + v.Dp(smallGap)
	}
	if t.Origin.Host != "" {
		x = v.icon(remoteIcon, x, box, v.remote) + v.Dp(smallGap)
	}
	if label.subtitle != nil {
		cutTop(&box, (box.Dy()-label.title.Size.Y-label.subtitle.Size.Y)/2)
		v.write(label.title, x, cutTop(&box, label.title.Size.Y))
		v.write(label.subtitle, x, cutTop(&box, label.subtitle.Size.Y))
	} else {
		v.write(label.title, x, box)
	}
}
