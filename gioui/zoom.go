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

// zoomFor is the size that Ctrl with plus, minus or 0 leads to, and zero for any other key.
func (v *View) zoomFor(name key.Name) int {
	step, isOnStep := slices.BinarySearch(zoomSteps, v.zoom())
	switch name {
	case "+", "=": // one key on many layouts
		if isOnStep {
			step++
		}
		return zoomSteps[min(step, len(zoomSteps)-1)]
	case "-":
		return zoomSteps[max(step-1, 0)]
	case "0":
		return cmp.Or(v.UsualZoom, usualZoom)
	}
	return 0
}

func (v *View) setZoom(percent int) {
	v.Zoom = percent
	if v.Zoomed != nil {
		v.Zoomed(percent)
	}
}
