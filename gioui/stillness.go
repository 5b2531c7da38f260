package gioui

import (
	"image"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// A standing says for how long a target has been in its place.
type standing struct {
	box   image.Rectangle
	since time.Time
	// wasApproached means that the pointer has been elsewhere since then, and so was moved here on purpose.
	wasApproached bool
}

// noteStandings runs after each layout that reaches the screen. Nothing stands still under an open menu.
func (v *View) noteStandings() {
	m := &v.mouse
	was := m.standings
	m.standings = make(map[target]standing, len(was))
	for _, z := range m.zones {
		if z.kind == onOption { // the person knows where they have scrolled them to
			z.box = v.page().optionScroll.viewport
		}
		s, ok := was[z.target]
		if !ok || s.box != z.box || v.menu.isOpen() {
			s = standing{box: z.box, since: v.now}
		}
		m.standings[z.target] = s
	}
}

// reappeared notes that the window was minimised or below the others, and may now lie under the pointer.
func (v *View) reappeared() {
	v.model.Reappeared()
	clear(v.mouse.standings)
}

// admitsClick reports whether a click on t may act now.
func (v *View) admitsClick(t target) bool {
	s, ok := v.mouse.standings[t]
	return ok && v.model.Admits(tabs.Input{Act: tabs.Clicks, StillSince: s.since}, v.now)
}

// notePointer marks the targets that the pointer is not over.
func (m *mouse) notePointer(at image.Point) {
	for t, s := range m.standings {
		s.wasApproached = s.wasApproached || !at.In(s.box)
		m.standings[t] = s
	}
}

// watchesMoves reports whether the pointer may have lain on a prompt's button all along.
// Each move costs a frame, so they are not watched otherwise.
func (m *mouse) watchesMoves() bool {
	for t, s := range m.standings {
		if t.kind == onChoice && !s.wasApproached {
			return true
		}
	}
	return false
}
