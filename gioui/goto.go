package gioui

import (
	"image"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

const goText = "Go to terminal"

func (v *View) goButtonWidth() int {
	return v.label(goText, smallText, v.text, unbounded).Size.X + v.keycapWidth(shortcutName("G")) + 3*v.Dp(smallGap)
}

// drawGoButton takes the button off the right of row.
func (v *View) drawGoButton(t *tabs.Tab, row *image.Rectangle) {
	box, isLit := v.flatButton(row, target{kind: onGo, tab: t}, v.goButtonWidth(), v.Dp(originLine))
	cutRight(row, v.Dp(smallGap))
	background := v.surface
	if isLit {
		background = v.hover
	}
	x := v.write(v.label(goText, smallText, v.text, unbounded), box.Min.X+v.Dp(smallGap), box)
	v.keycap(shortcutName("G"), x+v.Dp(smallGap), box, background)
}

// goKey handles Ctrl+G, and reports whether e was that. A tab without the button says why it has none.
func (v *View) goKey(e key.Event) bool {
	isGo := e.Name == "G" && (e.Modifiers == key.ModCtrl || e.Modifiers == key.ModCommand)
	if isGo {
		v.GoToTerminal()
	}
	return isGo
}
