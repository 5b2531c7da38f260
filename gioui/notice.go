package gioui

import (
	"image"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

const (
	longestNotice   = 400 // characters; an error may quote a path of any length
	mostNoticeLines = 8   // so that wide characters cannot push the message out
)

// notice is what went wrong in a tab or what it needs, or nil.
func (v *View) notice(t *tabs.Tab, width int) *typeset.Paragraph {
	frame := typeset.Frame{Width: width - 2*v.Dp(padding), LineHeight: v.Dp(barText.leading)}
	switch {
	case t.Problem != "":
		return v.set(frame, v.span(ring.Shorten(t.Problem, longestNotice), barText, v.problem))
	case t.Reminder != "":
		return v.set(frame, v.span(t.Reminder+" "+denyRemark(t), barText, v.accentText))
	case t.WaitNotice(t.Request) != "":
		return v.set(frame, v.span(t.WaitNotice(t.Request), barText, v.accentText))
	case denyRemark(t) != "":
		return v.set(frame, v.span(denyRemark(t), barText, v.accentText))
	}
	return nil
}

func (v *View) noticeHeight(t *tabs.Tab, width int) int {
	if text := v.notice(t, width); text != nil {
		return min(text.Size.Y, mostNoticeLines*v.Dp(barText.leading)) + v.Dp(gap+2*mediumGap)
	}
	return 0
}

func (v *View) drawNotice(t *tabs.Tab, box image.Rectangle) {
	if text := v.notice(t, box.Dx()); text != nil {
		cutTop(&box, v.Dp(gap))
		fill := v.chosen
		if t.Problem != "" {
			fill = v.problemFill
		}
		v.rounded(box, v.Dp(radius), fill)
		inside := rect(box.Min.X+v.Dp(padding), box.Min.Y+v.Dp(mediumGap), text.Size.X, box.Dy()-2*v.Dp(mediumGap)-v.Dp(barText.leading)/2)
		v.paragraph(text, inside.Min, inside)
	}
}
