package gioui

import (
	"image"
	"strings"

	"gioui.org/io/pointer"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/tabs"
	"github.com/ring-mcp/ring-mcp/internal/typeset"
)

const (
	longestNotice   = 400 // characters; an error may quote a path of any length
	mostNoticeLines = 8   // so that wide characters cannot push the message out

	answerWidth      unit.Dp = 118 // at least, so that Dismiss stays put between Answer, Allow and Deny
	widestButtonText unit.Dp = 190
)

func (v *View) drawFooter(t *tabs.Tab, area image.Rectangle) {
	row := rect(area.Min.X, centred(area, v.Dp(buttonHeight)), area.Dx(), v.Dp(buttonHeight))
	v.drawButton(&row, target{kind: onAnswer, tab: t}, ring.RevealLine(t.Action()), "Enter", !t.NeedsChoice())
	v.drawButton(&row, target{kind: onDismiss, tab: t}, "Dismiss", "Esc", false)
	if t.OffersSkip() {
		v.drawButton(&row, target{kind: onSkip, tab: t}, "Skip", "", t.OnSkip() && v.takesKeys())
	}

	if !v.Focused && v.Shortcut != "" {
		v.drawShortcut(row)
		return
	}
	x := row.Min.X
	key, hint, urgent := v.hint(t)
	if key != "" {
		x = v.keycap(key, x, row, v.surface) + v.Dp(8)
	} else if urgent {
		x = v.dot(x, row) + v.Dp(8)
	}
	v.write(v.label(hint, smallText, choose(urgent, v.accentText, v.muted), row.Max.X-x), x, row)
}

// drawShortcut says how to give the window the keyboard, in as many words as the buttons leave room for.
func (v *View) drawShortcut(row image.Rectangle) {
	keys := strings.ReplaceAll(v.Shortcut, "+", " ")
	keysWidth := v.label(keys, keyText, v.muted, unbounded).Size.X + v.Dp(padding+smallGap)
	before := v.label("Click, or press", smallText, v.accentText, unbounded)
	after := v.label("to type here", smallText, v.accentText, unbounded)
	x := row.Min.X
	if before.Size.X+keysWidth <= row.Dx() {
		x = v.write(before, x, row) + v.Dp(smallGap)
	}
	x = v.keycap(keys, x, row, v.surface) + v.Dp(smallGap)
	if x+after.Size.X <= row.Max.X {
		v.write(after, x, row)
	}
}

// hint says why keys do nothing, or else teaches one.
func (v *View) hint(t *tabs.Tab) (key, text string, urgent bool) {
	switch m := v.model; {
	case !v.Focused:
		return "", "Click to type in this window", true
	case m.IsGoingTo():
		return "", "Going to the terminal…", false
	case v.pasting.reading.isSlow(v.now):
		return "", "Pasting…", true
	case m.IgnoringKeys(v.now):
		return "", "Tab changed: typing is ignored", true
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
	}
	return "↑ ↓ Space", choose(t.IsSingle(), "choose one", "choose any"), false
}

// drawButton takes a button, and the gap before it, off the right of row.
func (v *View) drawButton(row *image.Rectangle, t target, text, key string, primary bool) {
	label := v.label(text, choose(t.kind == onAnswer, bodyText.bold(), bodyText), choose(primary, v.onAccent, v.text), v.Dp(widestButtonText))
	name := v.label(key, choose(t.kind == onAnswer, keyText.bold(), keyText), choose(primary, v.onAccentMuted, v.muted), unbounded)
	between := v.Dp(7)
	content := label.Size.X
	if key != "" {
		content += between + name.Size.X
	}
	width := content + 2*v.Dp(14)
	if t.kind == onAnswer {
		width = max(width, v.Dp(answerWidth))
	}
	box := cutRight(row, width)
	cutRight(row, v.Dp(8))
	if hovered := v.zone(t, box, pointer.CursorPointer); primary {
		v.rounded(box, v.Dp(radius), choose(hovered, v.accentHover, v.accent))
	} else {
		v.panel(box, radius, choose(hovered, v.hover, v.surface), v.border)
	}
	if !v.takesKeys() || key == "" {
		v.write(label, box.Min.X+(box.Dx()-label.Size.X)/2, box)
		return
	}
	x := v.write(label, box.Min.X+(box.Dx()-content)/2, box)
	v.paragraph(name, image.Pt(x+between, centred(box, label.Size.Y)+label.Baseline()-name.Baseline()), box)
}

// notice is what went wrong in a tab or what it needs, or nil.
func (v *View) notice(t *tabs.Tab, width int) *typeset.Paragraph {
	frame := typeset.Frame{Width: width - 2*v.Dp(padding), LineHeight: v.Dp(barText.leading)}
	switch {
	case t.Problem != "":
		return v.set(frame, v.span(ring.Shorten(t.Problem, longestNotice), barText, v.problem))
	case t.Reminder != "":
		return v.set(frame, v.span(t.Reminder, barText, v.accentText))
	case t.WaitNotice(t.Request) != "":
		return v.set(frame, v.span(t.WaitNotice(t.Request), barText, v.accentText))
	}
	return nil
}

func (v *View) noticeHeight(t *tabs.Tab, width int) int {
	if text := v.notice(t, width); text != nil {
		return min(text.Size.Y, mostNoticeLines*v.Dp(barText.leading)) + v.Dp(gap+2*radius)
	}
	return 0
}

func (v *View) drawNotice(t *tabs.Tab, box image.Rectangle) {
	if t.WaitChanged.After(v.sizing.movedAt) { // a click may be aimed at what was there before
		v.sizing.movedAt = t.WaitChanged
	}
	if text := v.notice(t, box.Dx()); text != nil {
		cutTop(&box, v.Dp(gap))
		v.rounded(box, v.Dp(radius), choose(t.Problem != "", v.problemFill, v.chosen))
		inside := rect(box.Min.X+v.Dp(padding), box.Min.Y+v.Dp(radius), text.Size.X, box.Dy()-2*v.Dp(radius)-v.Dp(barText.leading)/2)
		v.paragraph(text, inside.Min, inside)
	}
}
