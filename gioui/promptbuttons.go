package gioui

import (
	"image"

	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

const pressAgain = "Press again"

// drawPromptButtons takes a prompt's buttons off the right of row.
func (v *View) drawPromptButtons(t *tabs.Tab, row *image.Rectangle) {
	draw := func(effect ring.Effect, key string, isPrimary bool) {
		if i := t.Button(effect); i >= 0 {
			b := button{target: target{kind: onChoice, tab: t, index: i}, text: ring.Literal(t.Buttons[i].Label), key: key, isPrimary: isPrimary}
			b.isArmed = v.model.IsArmed(i, v.now)
			v.drawButton(row, b)
		}
	}
	draw(ring.AllowsOnce, keyLabel(t.AllowKey()), true)
	if i := t.Button(ring.Defers); i >= 0 || t.WaitsInTerminal() && t.Origin.Terminal != nil {
		v.drawButton(row, button{target: target{kind: onGo, tab: t}, text: goText, key: shortcutName("G"), isPrimary: t.Button(ring.AllowsOnce) < 0})
	}
	draw(ring.Denies, keyLabel(tabs.Deny), false)
}

// A promptList is what a prompt has to say of its buttons, laid out at one width.
type promptList struct {
	remarks       []*typeset.Paragraph // on what Allow and Deny will do, above them
	remarksHeight int
	grants        []grant // below them
	grantsHeight  int
}

type grant struct {
	button       int
	box          image.Rectangle
	label, lasts *typeset.Paragraph
}

func (c *canvas) newPromptList(t *tabs.Tab, width int) (list promptList) {
	set := func(text string, style textStyle, isProminent bool, width int) *typeset.Paragraph {
		frame := typeset.Frame{Width: width, LineHeight: c.Dp(style.leading), Mode: modeOf(t)}
		return c.setter.Set(frame, c.span(ring.Literal(text), style, c.textInk(isProminent)))
	}
	for i, b := range t.Buttons {
		if b.Effect != ring.AllowsMore {
			if remark := remarkOn(c, b); remark != "" {
				list.remarks = append(list.remarks, set(remark, smallText, false, width))
				list.remarksHeight += list.remarks[len(list.remarks)-1].Size.Y
			}
			continue
		}
		room := width - 3*c.Dp(padding) - c.grantKeyWidth()
		g := grant{button: i, label: set(b.Label, barText, true, room)}
		height := g.label.Size.Y
		if b.Description != "" {
			g.lasts = set(b.Description, smallText, false, room)
			height += g.lasts.Size.Y
		}
		g.box = rect(0, list.grantsHeight, width, height+2*c.Dp(mediumGap))
		list.grants = append(list.grants, g)
		list.grantsHeight = g.box.Max.Y + c.Dp(smallGap)
	}
	if list.remarksHeight > 0 {
		list.remarksHeight += c.Dp(mediumGap)
	}
	return list
}

// remarkOn also gives the whole of a label that its button cuts short.
func remarkOn(c *canvas, b ring.Choice) string {
	switch {
	case b.Description != "":
		return b.Label + ": " + b.Description
	case c.label(b.Label, bodyText.bold(), c.text, unbounded).Size.X > c.Dp(widestButtonText) && b.Effect != ring.Defers:
		return b.Label
	}
	return ""
}

func (c *canvas) grantKeyWidth() int {
	return max(c.label(keyLabel(tabs.Grant), keyText, c.muted, unbounded).Size.X, c.label(pressAgain, keyText.bold(), c.muted, unbounded).Size.X)
}

// drawRemarks takes them off the bottom of area.
func (v *View) drawRemarks(p *page, area *image.Rectangle) {
	box := cutBottom(area, p.promptList.remarksHeight)
	cutTop(&box, v.Dp(mediumGap))
	for _, remark := range p.promptList.remarks {
		row := cutTop(&box, remark.Size.Y)
		v.paragraph(remark, row.Min, row)
	}
}

// grantsRoom is the height that the grants get. Those that it does not hold are scrolled to.
func (v *View) grantsRoom(p *page) int {
	if len(p.promptList.grants) == 0 {
		return 0
	}
	return min(p.promptList.grantsHeight, v.Dp(tallestGrants)) + v.Dp(gap)
}

// drawGrants takes the lasting grants off the bottom of area.
func (v *View) drawGrants(p *page, area *image.Rectangle) {
	if len(p.promptList.grants) == 0 {
		return
	}
	s := &p.optionScroll
	s.height = p.promptList.grantsHeight
	s.viewport = cutBottom(area, v.grantsRoom(p))
	cutBottom(&s.viewport, v.Dp(gap))
	for _, g := range p.promptList.grants {
		if g.button == p.tab.GrantCursor && (p.followCursor || v.model.IsArmed(g.button, v.now)) {
			s.scroll = min(max(s.scroll, g.box.Max.Y-s.viewport.Dy()), g.box.Min.Y)
		}
	}
	p.followCursor = false
	s.scroll = min(max(s.scroll, 0), s.overflow())
	unclip := v.clip(s.viewport)
	for _, g := range p.promptList.grants {
		if box := g.box.Add(s.origin()); box.Overlaps(s.viewport) {
			v.drawGrant(p, g, box)
		}
	}
	unclip()
	v.drawScrollbar(s, target{kind: onScrollbar, tab: p.tab, index: ofOptions})
}

func (v *View) drawGrant(p *page, g grant, box image.Rectangle) {
	viewport := p.optionScroll.viewport
	fill, border := v.surface, v.border
	if v.zone(target{kind: onChoice, tab: p.tab, index: g.button}, box.Intersect(viewport), pointer.CursorPointer) {
		fill = v.hover
	}
	var key *typeset.Paragraph
	switch {
	case v.model.IsArmed(g.button, v.now):
		fill, border = v.chosen, v.accentLine
		key = v.label(pressAgain, keyText.bold(), v.accentText, unbounded)
	case !v.takesKeys():
	case g.button == p.tab.GrantCursor:
		key = v.label(keyLabel(tabs.Grant), keyText, v.muted, unbounded)
	case g.button > p.tab.GrantCursor:
		key = v.label("↓", keyText, v.muted, unbounded)
	default:
		key = v.label("↑", keyText, v.muted, unbounded)
	}
	v.panel(box.Intersect(viewport.Inset(-2*v.Dp(radius))), radius, fill, border)
	at := box.Min.Add(image.Pt(v.Dp(padding), v.Dp(mediumGap)))
	v.paragraph(g.label, at, viewport)
	if g.lasts != nil {
		v.paragraph(g.lasts, at.Add(image.Pt(0, g.label.Size.Y)), viewport)
	}
	if key != nil {
		v.write(key, box.Max.X-v.Dp(padding)-key.Size.X, box.Intersect(viewport))
	}
}
