package gioui

import (
	"cmp"
	"fmt"
	"image"

	"gioui.org/io/system"
	"gioui.org/op/clip"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

func (v *View) drawTitleBar(bar image.Rectangle) {
	if v.model.Focus() == tabs.Unasked {
		v.drawUnasked(bar)
	} else {
		v.drawTitleBarParts(&bar)
	}
	if v.menu.isOpen() { // a click there closes the menu
		return
	}
	defer clip.Rect(bar).Push(v.ops).Pop()
	system.ActionInputOp(system.ActionMove).Add(v.ops)
}

// drawTitleBarParts takes the buttons off the bar.
func (v *View) drawTitleBarParts(bar *image.Rectangle) {
	v.fill(*bar, v.chrome)
	m := v.model
	cutRight(bar, v.Dp(smallGap))
	v.iconButton(bar, target{kind: onClose}, closeIcon)
	silence, _ := m.Silence.Words(v.now)
	v.menuButton(bar, target{kind: onSound}, cmp.Or(silence, "Sound"))
	v.menuButton(bar, target{kind: onLater}, "Later")
	if m.Len() > 1 {
		// Outermost, so that a new ring never puts it under a pointer that was on a menu.
		v.textButton(bar, target{kind: onDismissAll}, "Dismiss all")
	}

	x := v.icon(bellIcon, bar.Min.X+v.Dp(titleBarInset), *bar, v.accentLine)
	labels := []*typeset.Paragraph{v.label("Ring", barText.bold(), v.textInk(m.Focus() == tabs.Here), unbounded)}
	if m.Len() > 1 {
		labels = append(labels, v.label(fmt.Sprint(m.Len(), " waiting"), barText, v.muted, unbounded))
	}
	for _, label := range labels {
		x += v.Dp(mediumGap)
		if x+label.Size.X > bar.Max.X {
			break
		}
		x = v.write(label, x, *bar)
	}
}
