package gioui

import (
	"image"

	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// A button is one of those in the footer.
type button struct {
	target
	text, key string
	isPrimary bool
	isArmed   bool // it waits for a second press
}

// drawButton takes a button, and the gap before it, off the right of row. Its
// size is the same whatever it shows, so that it does not move under the pointer.
func (v *View) drawButton(row *image.Rectangle, b button) {
	labelStyle, keyStyle := bodyText, keyText
	if b.isPrimary || b.kind == onAnswer {
		labelStyle, keyStyle = bodyText.bold(), keyText.bold()
	}
	colors := v.button(b.isPrimary, v.model.Focus() == tabs.Here)
	label := v.label(b.text, labelStyle.in(modeOf(b.tab)), colors.label, v.Dp(widestButtonText))
	name := v.label(b.key, keyStyle, colors.key, unbounded)
	width := label.Size.X
	if b.key != "" {
		width += v.Dp(buttonKeyGap) + name.Size.X
	}
	room := width + 2*v.Dp(buttonInset)
	switch {
	case b.kind == onChoice && b.isPrimary:
		room = max(room, v.Dp(allowWidth))
	case b.kind == onChoice || b.kind == onAnswer:
		room = max(room, v.Dp(answerWidth))
	}
	box := cutRight(row, room)
	cutRight(row, v.Dp(mediumGap))

	if v.zone(b.target, box, pointer.CursorPointer) {
		colors.fill = colors.hoveredFill
	}
	if b.isArmed {
		colors.fill, colors.border = v.chosen, v.accentLine
		label = v.label(pressAgain, bodyText.bold(), v.accentText, unbounded)
	}
	if colors.border.A == 0 {
		v.rounded(box, v.Dp(radius), colors.fill)
	} else {
		v.panel(box, radius, colors.fill, colors.border)
	}
	if !v.takesKeys() || b.key == "" || b.isArmed {
		v.write(label, box.Min.X+(box.Dx()-label.Size.X)/2, box)
		return
	}
	x := v.write(label, box.Min.X+(box.Dx()-width)/2, box) + v.Dp(buttonKeyGap)
	v.paragraph(name, image.Pt(x, centred(box, label.Size.Y)+label.Baseline()-name.Baseline()), box)
}

func (v *View) quietButtonWidth(text, key string) int {
	return v.label(text, smallText, v.text, unbounded).Size.X + v.keycapWidth(key) + 3*v.Dp(smallGap)
}

// drawQuietButton draws a flat button in a column of quietButtonWidth.
func (v *View) drawQuietButton(column image.Rectangle, t target, text, key string) {
	box, isLit := v.flatButton(&column, t, column.Dx(), v.Dp(originLine), v.hasOpenMenu(t))
	background := v.surface
	if isLit {
		background = v.hover
	}
	label := v.label(text, smallText, v.textInk(v.takesKeys()), unbounded)
	if !v.takesKeys() && t.kind == onGo { // which stands at the right edge
		v.write(label, box.Max.X-v.Dp(smallGap)-label.Size.X, box)
		return
	}
	x := v.write(label, box.Min.X+v.Dp(smallGap), box)
	if v.takesKeys() {
		v.keycap(key, x+v.Dp(smallGap), box, background)
	}
}

// flatButton takes a button's box off the right of row. It has a background only
// while the pointer is over it or its menu is open, which isLit reports.
func (c *canvas) flatButton(row *image.Rectangle, t target, width, height int, hasOpenMenu bool) (box image.Rectangle, isLit bool) {
	box = centredIn(cutRight(row, width), image.Pt(width, height))
	isLit = c.zone(t, box, pointer.CursorPointer) || hasOpenMenu
	if isLit {
		c.rounded(box, c.Dp(smallRadius), c.hover)
	}
	return box, isLit
}

func (v *View) hasOpenMenu(button target) bool { return v.menu.isOpen() && v.menu.opener == button }

// barButton takes a flat button, and the gap before it, off the right of bar.
// It returns the box for its content, which is width wide.
func (v *View) barButton(bar *image.Rectangle, t target, width int) image.Rectangle {
	box, _ := v.flatButton(bar, t, width+2*v.Dp(barButtonInset), v.Dp(barButtonHeight), v.hasOpenMenu(t))
	cutRight(bar, v.Dp(tinyGap))
	return narrowed(box, v.Dp(barButtonInset))
}

func (v *View) iconButton(bar *image.Rectangle, t target, symbol *icon) {
	box := v.barButton(bar, t, v.Dp(iconSize))
	v.icon(symbol, box.Min.X, box, v.muted)
}

func (v *View) textButton(bar *image.Rectangle, t target, text string) {
	label := v.label(text, barText, v.muted, unbounded)
	box := v.barButton(bar, t, label.Size.X)
	v.write(label, box.Min.X, box)
}

// menuButton is a textButton with an arrow, which reaches into its inset.
func (v *View) menuButton(bar *image.Rectangle, t target, text string) {
	inset := v.Dp(barButtonInset)
	ink := v.textInk(v.hasOpenMenu(t))
	label := v.label(text, barText, ink, unbounded)
	box := v.barButton(bar, t, label.Size.X+v.Dp(iconSize)+inset/2-inset)
	x := v.write(label, box.Min.X, box)
	v.icon(downIcon, x+v.line(), box, ink)
}

// keycapWidth is for a name of several letters.
func (c *canvas) keycapWidth(name string) int {
	return c.label(name, keyText, c.muted, unbounded).Size.X + c.Dp(keycapPadding)
}
