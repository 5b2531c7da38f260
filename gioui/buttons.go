package gioui

import (
	"image"

	"gioui.org/io/pointer"
)

// drawButton takes a button, and the gap before it, off the right of row.
func (v *View) drawButton(row *image.Rectangle, t target, text, key string, primary bool) {
	labelStyle, keyStyle := bodyText, keyText
	least := 0
	if t.kind == onAnswer {
		labelStyle, keyStyle = bodyText.bold(), keyText.bold()
		least = v.Dp(answerWidth)
	}
	colors := v.button(primary)
	label := v.label(text, labelStyle, colors.label, v.Dp(widestButtonText))
	name := v.label(key, keyStyle, colors.key, unbounded)
	width := label.Size.X
	if key != "" {
		width += v.Dp(buttonKeyGap) + name.Size.X
	}
	box := cutRight(row, max(least, width+2*v.Dp(buttonInset)))
	cutRight(row, v.Dp(mediumGap))

	fill := colors.fill
	if v.zone(t, box, pointer.CursorPointer) {
		fill = colors.hoveredFill
	}
	if primary {
		v.rounded(box, v.Dp(radius), fill)
	} else {
		v.panel(box, radius, fill, v.border)
	}
	if !v.takesKeys() || key == "" {
		v.write(label, box.Min.X+(box.Dx()-label.Size.X)/2, box)
		return
	}
	x := v.write(label, box.Min.X+(box.Dx()-width)/2, box) + v.Dp(buttonKeyGap)
	v.paragraph(name, image.Pt(x, centred(box, label.Size.Y)+label.Baseline()-name.Baseline()), box)
}

// flatButton takes a button's box off the right of row. It has a background only
// while the pointer is over it or its menu is open, which isLit reports.
func (v *View) flatButton(row *image.Rectangle, t target, width, height int) (box image.Rectangle, isLit bool) {
	box = centredIn(cutRight(row, width), image.Pt(width, height))
	isLit = v.zone(t, box, pointer.CursorPointer) || v.hasOpenMenu(t)
	if isLit {
		v.rounded(box, v.Dp(smallRadius), v.hover)
	}
	return box, isLit
}

func (v *View) hasOpenMenu(button target) bool { return v.menu.isOpen() && v.menu.opener == button }

// barButton takes a flat button, and the gap before it, off the right of bar.
// It returns the box for its content, which is width wide.
func (v *View) barButton(bar *image.Rectangle, t target, width int) image.Rectangle {
	box, _ := v.flatButton(bar, t, width+2*v.Dp(barButtonInset), v.Dp(barButtonHeight))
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
