package gioui

import (
	"image"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

func (v *View) drawFooter(t *tabs.Tab, area image.Rectangle) {
	row := rect(area.Min.X, centred(area, v.Dp(buttonHeight)), area.Dx(), v.Dp(buttonHeight))
	v.drawButton(&row, target{kind: onAnswer, tab: t}, ring.RevealLine(t.Action()), "Enter", !t.NeedsChoice())
	v.drawButton(&row, target{kind: onDismiss, tab: t}, "Dismiss", "Esc", false)
	if t.OffersSkip() {
		v.drawButton(&row, target{kind: onSkip, tab: t}, "Skip", "", t.OnSkip() && v.takesKeys())
	}

	if !v.Focused && v.Shortcut != "" || v.Focused && v.model.NeedsShortcut() {
		v.drawShortcut(row)
		return
	}
	key, hint, urgent := v.hint(t)
	ink := v.muted
	if urgent {
		ink = v.accentText
	}
	if key != "" {
		v.drawKeyHint(key, v.label(hint, smallText, ink, unbounded), v.Dp(mediumGap), row)
		return
	}
	if urgent {
		row.Min.X = v.dot(row.Min.X, row) + v.Dp(mediumGap)
	}
	v.write(v.label(hint, smallText, ink, row.Dx()), row.Min.X, row)
}

// drawKeyHint draws a key and then its words, each only if the buttons leave room for all of it.
func (v *View) drawKeyHint(key string, words *typeset.Paragraph, gap int, row image.Rectangle) {
	if v.keycapWidth(key) > row.Dx() {
		return
	}
	x := v.keycap(key, row.Min.X, row, v.surface) + gap
	if x+words.Size.X <= row.Max.X {
		v.write(words, x, row)
	}
}

// drawShortcut says how to give the window the keyboard, in as many words as the buttons leave room for.
func (v *View) drawShortcut(row image.Rectangle) {
	keys := strings.ReplaceAll(v.unlockingKeys(), "+", " ")
	keysWidth := v.keycapWidth(keys) + v.Dp(smallGap)
	before := v.label("Click, or press", smallText, v.accentText, unbounded)
	after := v.label("to type here", smallText, v.accentText, unbounded)
	if before.Size.X+keysWidth <= row.Dx() {
		row.Min.X = v.write(before, row.Min.X, row) + v.Dp(smallGap)
	}
	v.drawKeyHint(keys, after, v.Dp(smallGap), row)
}

// hint says why keys do nothing, or else teaches one.
func (v *View) hint(t *tabs.Tab) (key, text string, urgent bool) {
	switch m := v.model; {
	case !v.Focused:
		return "", "Click to type in this window", true
	case m.IsGoingTo():
		return "", "Going to the terminal…", false
	case v.pasting.read.isSlow(v.now):
		return "", "Pasting…", true
	case m.IgnoringKeys(v.now):
		return "", "Keys are ignored until you pause", true
	case m.Locked():
		return "Tab", "or click to decide", true
	case t.OnSkip():
		return "Enter", "skip", false
	case m.Len() > 1:
		return "Tab", "next tab", false
	case t.Writing():
		return "Shift+Enter", "new line", false
	case t.TakesText() && !t.ShowsField():
		return "↑ ↓ Space", "choose, or just type", false
	case t.IsSingle():
		return "↑ ↓ Space", "choose one", false
	}
	return "↑ ↓ Space", "choose any", false
}
