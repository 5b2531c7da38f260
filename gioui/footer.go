package gioui

import (
	"image"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

func (v *View) drawFooter(t *tabs.Tab, area image.Rectangle) {
	row := rect(area.Min.X, centred(area, v.Dp(buttonHeight)), area.Dx(), v.Dp(buttonHeight))
	if t.IsPrompt() || leadsToTerminal(t) {
		v.drawPromptButtons(t, &row)
	} else {
		v.drawButton(&row, button{target: target{kind: onAnswer, tab: t}, text: t.Action(), key: "Enter", isPrimary: !t.NeedsChoice()})
	}
	dismiss := target{kind: onDismiss, tab: t}
	hasDeny := t.Button(ring.Denies) >= 0
	if !hasDeny {
		v.drawButton(&row, button{target: dismiss, text: "Dismiss", key: "Esc"})
	}
	if t.OffersSkip() {
		v.drawButton(&row, button{target: target{kind: onSkip, tab: t}, text: "Skip", isPrimary: t.OnSkip() && v.takesKeys()})
	}

	if v.model.Focus() == tabs.Elsewhere && v.Shortcut != "" {
		v.drawShortcut(row)
		return
	}
	key, hint, urgent := v.hint(t)
	if width := v.quietButtonWidth("Dismiss", "Esc"); hasDeny && !urgent && width <= row.Dx()+v.Dp(smallGap) {
		v.drawQuietButton(cutLeft(&row, width).Sub(image.Pt(v.Dp(smallGap), 0)), dismiss, "Dismiss", "Esc")
		return
	}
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
	keys := v.turningKeys()
	keysWidth := v.keycapWidth(keys) + v.Dp(smallGap)
	before := v.label("Click, or press", smallText, v.accentText, unbounded)
	after := v.label("to type here", smallText, v.accentText, unbounded)
	if before.Size.X+v.Dp(smallGap)+keysWidth+after.Size.X <= row.Dx() {
		row.Min.X = v.write(before, row.Min.X, row) + v.Dp(smallGap)
	}
	v.drawKeyHint(keys, after, v.Dp(smallGap), row)
}

// hint says why keys do nothing, or else teaches one.
func (v *View) hint(t *tabs.Tab) (key, text string, urgent bool) {
	switch m := v.model; {
	case m.Focus() == tabs.Elsewhere:
		return "", "Click to type here", true
	case m.IsGoingTo():
		return "", "Going to the terminal…", true
	case m.Focus() != tabs.Here:
		return "", "", false
	case v.pasting.read.isSlow(v.now):
		return "", "Pasting…", true
	case m.Refusal(v.now) != "":
		return "", m.Refusal(v.now), true
	case t.IsOver && v.page().copiedDraft == t.Draft().FullText():
		return "", "Copied", true
	case t.OnSkip():
		return "Enter", "skip", false
	case m.Len() > 1:
		return "Tab", "next tab", false
	case t.IsPrompt() || t.IsBareReport():
		return "", "", false
	case t.Writing():
		return "Shift+Enter", "new line", false
	case t.TakesText() && !t.ShowsField():
		return "↑ ↓ Space", "choose, or just type", false
	case t.IsSingle():
		return "↑ ↓ Space", "choose one", false
	}
	return "↑ ↓ Space", "choose any", false
}
