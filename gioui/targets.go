package gioui

import (
	"image"
	"slices"

	"gioui.org/io/event"
	"gioui.org/io/input"
	"gioui.org/io/pointer"
	"gioui.org/op/clip"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// A target is something that can be clicked. It names its tab, so a click
// that began on one tab can never end on another.
type target struct {
	kind  targetKind
	tab   *tabs.Tab
	index int    // of an option, a prompt's button, a link, a scrollbar or an edge; for an arrow, its direction
	url   string // of a link, or the path of a pasted file
}

type targetKind int

const (
	onNothing targetKind = iota
	onMenu
	onMenuItem
	onLater
	onSound
	onDismissAll
	onClose
	onStrip
	onTabList
	onTab
	onPage
	onCopy
	onGo
	onText
	onLink
	onFigure
	onEnlarged
	onFigureArrow
	onThumbnail
	onRemove
	onOption
	onScrollbar
	onGrip
	onField
	onSkip
	onDismiss
	onAnswer
	onChoice
)

// A zone is where a target was drawn.
type zone struct {
	target
	box image.Rectangle
}

// targets are those of the last frame.
type targets struct {
	source  input.Source
	zones   []zone // topmost last
	hovered target
}

// zone makes box a target, and reports whether the pointer is over it.
func (c *canvas) zone(t target, box image.Rectangle, cursor pointer.Cursor) bool {
	m := c.targets
	m.zones = append(m.zones, zone{t, box})
	defer clip.Rect(box).Push(c.ops).Pop()
	cursor.Add(c.ops)
	if cursor != pointer.CursorPointer {
		return false // it looks the same either way, so crossing it needs no frame
	}
	var tag event.Tag = t
	event.Op(c.ops, tag)
	for {
		e, _ := m.source.Event(pointer.Filter{Target: tag, Kinds: pointer.Enter | pointer.Leave | pointer.Cancel})
		switch e, ok := e.(pointer.Event); {
		case !ok:
			return m.hovered == t
		case e.Kind == pointer.Enter:
			m.hovered = t
		case m.hovered == t:
			m.hovered = target{}
		}
	}
}

func (m *targets) targetAt(at image.Point) target {
	for _, z := range slices.Backward(m.zones) {
		if at.In(z.box) {
			return z.target
		}
	}
	return target{}
}
