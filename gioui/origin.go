package gioui

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"unicode"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

const separator = "·"

// An originPlan says what goes on a second line about who asked. If nothing does, there is none.
type originPlan struct{ prompt, goButton bool }

func (v *View) planOrigin(t *tabs.Tab, width int) originPlan {
	plan := originPlan{prompt: t.Origin.Prompt != ""}
	if showsGoButton(t) {
		needed := v.namesWidth(t, t.Origin.Names("")) + v.countdownWidth(t) + v.Dp(originReserve) + v.quietButtonWidth(goText, shortcutName("G"))
		plan.goButton = needed > width
	}
	return plan
}

func (v *View) originHeight(t *tabs.Tab, width int) int {
	if v.planOrigin(t, width) == (originPlan{}) {
		return v.Dp(originHeight)
	}
	return v.Dp(originHeight) + v.Dp(originLine+tinyGap)
}

// drawOrigin says who asked and when. It does not scroll with the message.
func (v *View) drawOrigin(p *page, area image.Rectangle) {
	t := p.tab
	plan := v.planOrigin(t, area.Dx())
	first := cutTop(&area, v.Dp(originHeight))
	cutTop(&first, v.Dp(originInset))
	second := cutTop(&area, v.Dp(originLine)).Sub(image.Pt(0, (first.Dy()-v.Dp(originLine))/2))

	first.Max.X += v.Dp(barButtonInset) // the icon, not its button, lines up with the margin
	copyButton := target{kind: onCopy, tab: t}
	p.copied = p.copied && v.mouse.hovered == copyButton
	if p.copied {
		v.iconButton(&first, copyButton, checkIcon)
	} else {
		v.iconButton(&first, copyButton, copyIcon)
	}
	if plan.goButton {
		second.Max.X += v.Dp(smallGap)
		v.drawGoButton(t, &second)
	} else if showsGoButton(t) {
		v.drawGoButton(t, &first)
	}
	v.drawAge(t, &first)
	if t.Origin.Host != "" {
		v.drawHost(t, &first)
	}

	terminal := t.Terminal
	if plan.prompt {
		x := v.write(v.label("You asked:", smallText, v.muted, unbounded), second.Min.X, second) + v.Dp(tinyGap)
		v.write(v.label(t.Origin.Prompt, smallText.in(modeOf(t)), v.muted, second.Max.X-x), x, second)
	} else if plan.goButton {
		v.write(v.label(terminal, smallText.in(modeOf(t)), v.muted, second.Dx()), second.Min.X, second)
		terminal = ""
	}
	v.drawNames(t, t.Origin.Names(terminal), first)
}

func (v *View) nameLabel(t *tabs.Tab, name string, ink color.NRGBA, width int) *typeset.Paragraph {
	return v.label(name, smallText.in(modeOf(t)), ink, width)
}

func (v *View) separatorWidth() int {
	return v.label(separator, smallText, v.muted, unbounded).Size.X + 2*v.Dp(tinyGap)
}

func (v *View) namesWidth(t *tabs.Tab, names []string) (width int) {
	for _, name := range names {
		width += v.nameLabel(t, name, v.muted, unbounded).Size.X + v.separatorWidth()
	}
	return width
}

// drawNames cuts the longest names first, so that a long branch cannot push the others out.
func (v *View) drawNames(t *tabs.Tab, names []string, row image.Rectangle) {
	var widths []int
	for _, name := range names {
		widths = append(widths, v.nameLabel(t, name, v.muted, unbounded).Size.X)
	}
	widest := widestToFit(widths, row.Dx()-(len(names)-1)*v.separatorWidth())
	x := row.Min.X
	for i, name := range names {
		if i > 0 {
			v.write(v.label(separator, smallText, v.muted, unbounded), x+v.Dp(tinyGap), row)
			x += v.separatorWidth()
		}
		width := unbounded
		if widths[i] > widest {
			width = widest
		}
		isProject := i == 0 && t.Origin.Project != ""
		x = v.write(v.nameLabel(t, name, v.textInk(isProject), width), x, row)
	}
}

// widestToFit is the limit on each of the widths that makes their sum fit in room.
func widestToFit(widths []int, room int) int {
	for i, width := range slices.Sorted(slices.Values(widths)) {
		if share := room / (len(widths) - i); width > share {
			return max(share, 1)
		}
		room -= width
	}
	return unbounded
}

// countdownWidth stays the same while the countdown runs.
func (v *View) countdownWidth(t *tabs.Tab) int {
	if t.Countdown.IsZero() {
		return 0
	}
	return v.label("paused at 00:00", smallText, v.accentText, unbounded).Size.X
}

// drawAge takes the age and the countdown off the right of row.
func (v *View) drawAge(t *tabs.Tab, row *image.Rectangle) {
	age, _ := ring.Age(t.Created, v.now)
	countdown, _ := t.Countdown.Words(v.now)
	if countdown != "" {
		// Room for the widest digits, so that the age does not shift each second.
		room := v.label(zeroed(countdown), smallText, v.accentText, unbounded).Size.X
		v.write(v.label(countdown, smallText, v.accentText, unbounded), cutRight(row, room).Min.X, *row)
		cutRight(row, v.Dp(tinyGap))
		age += " " + separator
	}
	label := v.label(age, smallText, v.muted, unbounded)
	v.write(label, cutRight(row, label.Size.X).Min.X, *row)
	cutRight(row, v.Dp(gap))
}

func zeroed(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0'
		}
		return r
	}, text)
}

// drawHost marks a ring from another machine with a badge that no text can
// imitate, cover or push aside.
func (v *View) drawHost(t *tabs.Tab, row *image.Rectangle) {
	inset := v.Dp(smallGap)
	label := v.label(t.Origin.Host, smallText.bold().in(modeOf(t)), v.remote, row.Dx()/2)
	column := cutLeft(row, v.Dp(iconSize)+label.Size.X+3*inset)
	cutLeft(row, v.Dp(mediumGap))
	v.rounded(rect(column.Min.X, centred(column, v.Dp(originLine)), column.Dx(), v.Dp(originLine)), inset, v.remoteFill)
	v.write(label, v.icon(remoteIcon, column.Min.X+inset, column, v.remote)+inset*2/3, column)
}
