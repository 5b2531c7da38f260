package gioui

import (
	"cmp"
	"slices"

	"gioui.org/io/key"
	"gioui.org/unit"
)

const usualZoom = 100

var zoomSteps = []int{80, 90, usualZoom, 110, 125, 150, 175, 200}

// zoom is Zoom within its limits.
func (v *View) zoom() int {
	return min(max(cmp.Or(v.Zoom, usualZoom), zoomSteps[0]), max(v.largestZoom, usualZoom))
}

func largestZoom(metric unit.Metric, tallest int) (largest int) {
	for _, step := range zoomSteps {
		if metric.Dp(zoomedHeight)*step/usualZoom <= tallest {
			largest = step
		}
	}
	return largest
}

func (v *View) zoomed(metric unit.Metric) unit.Metric {
	scale := metric.PxPerDp * float32(v.zoom()) / usualZoom
	return unit.Metric{PxPerDp: scale, PxPerSp: scale}
}

// zoomKey handles Ctrl with plus, minus or 0, and reports whether e was one of them.
func (v *View) zoomKey(e key.Event) bool {
	if e.Modifiers&^key.ModShift != key.ModShortcut {
		return false
	}
	step, isOnStep := slices.BinarySearch(zoomSteps, v.zoom())
	switch e.Name {
	case "+", "=": // one key on many layouts
		if isOnStep {
			step++
		}
		v.Zoom = zoomSteps[min(step, len(zoomSteps)-1)]
	case "-":
		v.Zoom = zoomSteps[max(step-1, 0)]
	case "0":
		v.Zoom = cmp.Or(v.UsualZoom, usualZoom)
	default:
		return false
	}
	if v.Zoomed != nil {
		v.Zoomed(v.Zoom)
	}
	return true
}
