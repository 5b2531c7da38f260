package gioui

import (
	"image"
	"time"

	"gioui.org/app"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
)

const (
	// screenShare is how much of the monitor the window takes at most, unless it is resized by hand.
	screenShare = 0.9
	// resizeTime is how long a window manager gets to grant a new size.
	resizeTime = 150 * time.Millisecond
)

// sizes is what a window knows of its size.
type sizes struct {
	limit      struct{ width, height unit.Dp }
	size       image.Point // what was last asked for
	resizedBy  time.Time
	lastSize   image.Point // of a frame
	lastMetric unit.Metric
}

// plan says where and how the window is to appear.
func (w *window) plan(desk desktop.Desktop, monitor desktop.Monitor, view *View, keys config.Shortcut) {
	metric := unit.Metric{PxPerDp: monitor.Scale, PxPerSp: monitor.Scale}
	w.monitor = monitor
	view.FixedSize = monitor.FixedSize
	w.limit.width = metric.PxToDp(monitor.Area.Dx()) * screenShare
	w.limit.height = metric.PxToDp(monitor.Area.Dy()) * screenShare
	w.placement.recall(monitor.Area, view)
	w.size = w.fit(view, metric)
	if monitor.FixedSize {
		w.size = image.Pt(max(w.size.X, metric.Dp(fixedWidth)), max(w.size.Y, metric.Dp(fixedHeight)))
	}
	w.native = desk.Expect(desktop.Opening{
		Monitor: monitor, Size: w.size, Shortcut: keys,
		Corner: w.placement.opened.Corner, Moved: w.placement.noteMove,
		ShortcutHeld: func(name string) { w.tell(shortcutHeld(name)) },
		Turned:       func() { w.tell(turned{}) },
		TurnedAway:   func() { w.tell(turnedAway{}) },
		Reappeared:   func() { w.tell(reappeared{}) },
		Closed:       w.closed,
	})

	app.ID = desktop.AppID
	width, height := metric.PxToDp(w.size.X), metric.PxToDp(w.size.Y)
	w.gio.Option(app.Title("Ring"), app.Decorated(false), app.Size(width, height), app.CustomRenderer(monitor.TakesPixels))
	w.gio.Option(func(unit.Metric, *app.Config) { w.native.Configuring() })
	if monitor.FixedSize { // saying so makes tiling compositors float the window
		w.gio.Option(app.MinSize(width, height), app.MaxSize(width, height))
	} else if monitor.HasEdges {
		w.gio.Option(app.MinSize(min(width, leastWidth), leastEdgeHeight))
	}
}

func (w *window) fit(view *View, metric unit.Metric) image.Point {
	size := view.Size(metric, image.Pt(metric.Dp(w.limit.width), metric.Dp(w.limit.height)))
	if w.monitor.WholePoints { // or the system's rounding would pass for a resize by hand
		point := metric.Dp(1)
		size = size.Add(image.Pt(point-1, point-1)).Div(point).Mul(point)
	}
	return size
}

// followEdges keeps a size that the person has dragged the system's own edges to.
func (w *window) followEdges(e app.FrameEvent, view *View) {
	changed := e.Size != w.lastSize && e.Metric == w.lastMetric
	if w.monitor.HasEdges && w.hasDrawn() && changed && e.Size != w.size && e.Now.After(w.resizedBy) {
		view.SetSize(e.Size)
		w.size = w.fit(view, e.Metric)
	}
	w.lastSize = e.Size
	w.lastMetric = e.Metric
}
