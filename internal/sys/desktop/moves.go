package desktop

import (
	"image"
	"slices"
)

// leastMove is more than any window manager shifts a window by for its frame.
const leastMove = 30

// moves tells the person's moves of a window from Ring's own.
type moves struct {
	asked      []image.Point
	wasDragged bool
	// frameOffset is how far from the asked corner the system opened the window.
	frameOffset image.Point
}

// ask notes a corner that Ring has asked for.
func (m *moves) ask(corner image.Point) {
	if !slices.Contains(m.asked, corner) {
		m.asked = append(m.asked, corner)
	}
}

// opened notes where the window has appeared. i3 adds its frame to the corner.
func (m *moves) opened(corner image.Point) {
	if len(m.asked) > 0 && isNear(corner, m.asked[0]) {
		m.frameOffset = corner.Sub(m.asked[0])
	}
}

func isNear(a, b image.Point) bool { return a.In(image.Rectangle{Min: b, Max: b}.Inset(-leastMove)) }

// isByHand reports whether the person has put the window at corner.
func (m *moves) isByHand(corner image.Point) bool {
	if len(m.asked) == 0 { // Gio is still opening it
		return false
	}
	m.wasDragged = m.wasDragged || !slices.ContainsFunc(m.asked, func(asked image.Point) bool { return isNear(corner, asked) })
	return m.wasDragged && !slices.Contains(m.asked, corner)
}
