package gioui

import (
	"image"
	"unicode/utf8"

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
	if leadsToTerminal(t) {
		v.drawButton(row, button{target: target{kind: onGo, tab: t}, text: goText, key: shortcutName("G"), isPrimary: true})
	}
	draw(ring.Denies, keyLabel(tabs.Deny), false)
}

// leadsToTerminal reports whether Go to terminal is the tab's main button.
func leadsToTerminal(t *tabs.Tab) bool {
	return t.Button(ring.AllowsOnce) < 0 && t.Button(ring.Defers) >= 0 || (t.WaitsInTerminal() || t.IsBareReport()) && t.Origin.Terminal != nil
}

// newPromptList has an option for each of a prompt's buttons. That of Allow or Deny is only a remark
// on what else it does, if that does not fit above the buttons. The lasting grants follow.
func (c *canvas) newPromptList(t *tabs.Tab, width int) optionList {
	list := optionList{options: make([]option, len(t.Buttons))}
	add := func(o *option, text string, style textStyle, isProminent bool, x, width int) {
		if text != "" {
			frame := typeset.Frame{Width: width, LineHeight: c.Dp(style.leading)}
			placed := c.documentStyle(modeOf(t)).Place(frame, image.Pt(x, list.height), c.span(ring.Literal(text), style, c.textInk(isProminent)))
			o.texts = append(o.texts, placed)
			list.height = placed.Box.Max.Y
		}
	}
	for i, b := range t.Buttons {
		if top := list.height; b.Effect != ring.AllowsMore && (b.Effect != ring.Denies || !isShort(b.Description)) {
			add(&list.options[i], remarkOn(c, b), smallText, false, 0, width)
			list.options[i].box = image.Rect(0, top, width, list.height)
		}
	}
	for i, b := range t.Buttons {
		if b.Effect != ring.AllowsMore {
			continue
		}
		top := list.height + min(list.height, c.Dp(smallGap))
		room := width - 3*c.Dp(padding) - c.grantKeyWidth()
		list.height = top + c.Dp(mediumGap)
		add(&list.options[i], b.Label, barText, true, c.Dp(padding), room)
		add(&list.options[i], b.Description, smallText, false, c.Dp(padding), room)
		list.height += c.Dp(mediumGap)
		list.options[i].box = image.Rect(0, top, width, list.height)
	}
	return list
}

// isShort reports whether a text is sure to fit in a notice.
func isShort(text string) bool { return utf8.RuneCountInString(text) < longestNotice/2 }

// denyRemark says what else Deny does. It stays in view above the field, whatever is scrolled.
func denyRemark(t *tabs.Tab) string {
	if i := t.Button(ring.Denies); i >= 0 && t.Buttons[i].Description != "" && isShort(t.Buttons[i].Description) {
		return t.Buttons[i].Label + ": " + t.Buttons[i].Description
	}
	return ""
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

// drawGrant draws all but its text.
func (v *View) drawGrant(p *page, i int, box image.Rectangle) {
	viewport := p.optionScroll.viewport
	fill, border := v.surface, v.border
	if v.zone(target{kind: onChoice, tab: p.tab, index: i}, box.Intersect(viewport), pointer.CursorPointer) {
		fill = v.hover
	}
	var key *typeset.Paragraph
	switch {
	case v.model.IsArmed(i, v.now):
		fill, border = v.chosen, v.accentLine
		key = v.label(pressAgain, keyText.bold(), v.accentText, unbounded)
	case !v.takesKeys():
	case i == p.tab.GrantCursor:
		key = v.label(keyLabel(tabs.Grant), keyText, v.muted, unbounded)
	case i > p.tab.GrantCursor:
		key = v.label("↓", keyText, v.muted, unbounded)
	default:
		key = v.label("↑", keyText, v.muted, unbounded)
	}
	v.panel(box.Intersect(viewport.Inset(-2*v.Dp(radius))), radius, fill, border)
	if key != nil {
		v.write(key, box.Max.X-v.Dp(padding)-key.Size.X, box.Intersect(viewport))
	}
}
