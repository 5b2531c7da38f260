package config

import (
	"cmp"
	"fmt"
	"image"
)

// A zoom is a size of text that was picked with the keys, and the setting at that time.
type zoom struct{ Percent, TextSize int }

// Zoom is the size of text in percent: the last that the person picked with the
// keys, unless they have changed the setting since.
func (c Choices) Zoom() int {
	var last zoom
	loadState("zoom", &last)
	if last.TextSize != c.TextSize {
		return c.TextSize
	}
	return cmp.Or(last.Percent, c.TextSize)
}

// SetZoom keeps the size of text for the next window.
func (c Choices) SetZoom(percent int) error { return saveState("zoom", zoom{percent, c.TextSize}) }

// A Placement is how the person last arranged the window on one monitor, in pixels.
type Placement struct {
	// Corner is nil unless they have moved it.
	Corner *image.Point `json:"corner,omitempty"`
	// Size is zero while the content decides.
	Size image.Point `json:"size,omitzero"`
}

// A monitor is known by its area, so another arrangement of screens has placements of its own.
func placementName(monitor image.Rectangle) string {
	return fmt.Sprintf("window-%dx%d%+d%+d", monitor.Dx(), monitor.Dy(), monitor.Min.X, monitor.Min.Y)
}

// PlacementOn is zero for a monitor on which the window was never arranged.
func PlacementOn(monitor image.Rectangle) (placement Placement) {
	loadState(placementName(monitor), &placement)
	return placement
}

// SetPlacementOn keeps a placement for the next window.
func SetPlacementOn(monitor image.Rectangle, placement Placement) error {
	return saveState(placementName(monitor), placement)
}
