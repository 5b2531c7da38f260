package gioui

import (
	"image"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

const goText = "Go to terminal"

// showsGoButton is false for a prompt that has Go to terminal among its own buttons.
func showsGoButton(t *tabs.Tab) bool {
	return (t.Origin.Terminal != nil || t.Button(ring.Defers) >= 0) && !leadsToTerminal(t)
}

// drawGoButton takes the button off the right of row.
func (v *View) drawGoButton(t *tabs.Tab, row *image.Rectangle) {
	v.drawQuietButton(cutRight(row, v.quietButtonWidth(goText, shortcutName("G"))), target{kind: onGo, tab: t}, goText, shortcutName("G"))
	cutRight(row, v.Dp(smallGap))
}
