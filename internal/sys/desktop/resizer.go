package desktop

import "image"

// A resizer keeps a growing window on its monitor. If that has moved the window,
// as for a large picture, it puts it back when it shrinks again.
type resizer struct {
	home image.Point // the corner that the window returns to
	last image.Point // the corner that it was last given
}

// frame places a window that is at corner and takes a new size.
func (r *resizer) frame(area image.Rectangle, corner, size image.Point) image.Rectangle {
	if corner != r.last { // the person has moved it since
		r.home = corner
	}
	frame := within(area, r.home, size)
	if frame.Min != r.home { // until it fits there it stays, or it would slide under a drag of its edge
		frame = within(area, corner, size)
	}
	r.last = frame.Min
	return frame
}
