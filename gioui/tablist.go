package gioui

import (
	"slices"
	"strings"

	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// openTabList lists every tab, for when the strip cannot show them all.
func (v *View) openTabList() {
	var items []menuItem
	for _, t := range v.model.Tabs() {
		active := t == v.model.Active()
		items = append(items, menuItem{
			label: t.Heading(), detail: v.tabDetail(t), marked: active, unseen: !t.Seen && !active,
			act: func(gtx layout.Context) { v.model.Activate(t, gtx.Now) },
		})
	}
	v.openMenuAt(target{kind: onTabList}, items)
	const rowsBefore = 2
	v.menu.scroll = (slices.Index(v.model.Tabs(), v.model.Active()) - rowsBefore) * v.Dp(menuRowHeight)
}

// tabDetail says briefly where a tab is from, and what sets it apart if its title does not.
func (v *View) tabDetail(t *tabs.Tab) string {
	parts := []string{t.Origin.Host, t.Origin.Project, t.Origin.Branch, t.Terminal}
	if subtitle := v.model.Subtitle(t); v.model.TitlesRepeat() && !slices.Contains(parts, subtitle) {
		parts = append(parts, subtitle)
	}
	const longestPart = 28
	for i, part := range parts {
		parts[i] = ring.Shorten(part, longestPart)
	}
	age, _ := ring.Age(t.Created, v.now)
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(append(parts, age), " "+separator+" ")
}
