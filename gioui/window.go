package gioui

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"gioui.org/app"
	"gioui.org/io/event"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/desktop"
	"github.com/ring-mcp/ring-mcp/internal/scene"
	"github.com/ring-mcp/ring-mcp/internal/shortcut"
)

const (
	// screenShare is how much of the monitor the window takes at most, unless it is resized by hand.
	screenShare = 0.9
	// fixedWidth and fixedHeight leave room for later rings in a window that cannot grow.
	fixedWidth, fixedHeight unit.Dp = 640, 560
	// leastEdgeHeight is below that of any tab: the system applies it to the content's sizes too.
	leastEdgeHeight unit.Dp = 240
	anySize         unit.Dp = 10_000
	// resizeTime is how long a window manager gets to grant a new size.
	resizeTime = 150 * time.Millisecond
	// nudgeAfter is when to ask again for a frame: Gio drops a request that comes
	// while it is still serving the last one.
	nudgeAfter = 50 * time.Millisecond
)

// A window is Gio's window and its native side. Its own goroutine does all that
// can block on the screen, and hands each event to the model's goroutine, which
// owns the fields.
type window struct {
	gio    app.Window
	native desktop.Window // nil until the desktop has been surveyed
	events chan windowEvent
	// gone is closed when the system has closed the window ahead of Gio.
	gone chan struct{}

	// The window's goroutine owns these two.
	painter scene.Painter
	bands   bands

	takesPixels         bool
	keys                windowKeys
	placement           placement
	nudge               *time.Timer
	ops                 op.Ops
	limit               struct{ width, height unit.Dp }
	size                image.Point // what was last asked for
	resizedBy           time.Time
	lastSize            image.Point // of a frame
	lastMetric          unit.Metric
	fixedSize, hasEdges bool
	wholePoints         bool
	frames              int
	keysWait            time.Duration // until the next nudge, while keys wait for a frame
	focused, stale      bool
	// expectsFocus spares the first frame the look of a window that held back.
	expectsFocus bool
	// onTitleBar is set from a press there until the drag starts.
	onTitleBar bool
}

// A windowEvent holds up the window's goroutine until it gets a reply: nil, or
// a function to run there. News from the native side wants no reply.
type windowEvent struct {
	event any
	reply chan<- func()
}

// surveyed is a window's first event. It comes before Gio has made anything.
type surveyed struct {
	monitor      desktop.Monitor
	keyboardFree bool
}

// frameShown follows each frame that Gio has drawn, or failed to draw.
type frameShown struct{}

// shortcutHeld names the global shortcut, or is empty if none could be had.
type shortcutHeld string

// keysCame says that the view has keys to take.
type keysCame struct{}

// shortcutPressed says that the person has asked for the window.
type shortcutPressed struct{}

func openWindow(desk desktop.Desktop) *window {
	w := &window{events: make(chan windowEvent, 64), gone: make(chan struct{}), nudge: time.NewTimer(nudgeAfter)}
	w.nudge.Stop()
	w.keys.open(func() { w.tell(keysCame{}) })
	go w.run(desk)
	return w
}

// plan says where and how the window is to appear.
func (w *window) plan(desk desktop.Desktop, monitor desktop.Monitor, view *View, focus bool, keys shortcut.Shortcut) {
	metric := unit.Metric{PxPerDp: monitor.Scale, PxPerSp: monitor.Scale}
	w.expectsFocus, w.fixedSize = focus, monitor.FixedSize
	w.hasEdges = monitor.HasEdges
	w.wholePoints = monitor.WholePoints
	w.takesPixels = monitor.TakesPixels
	view.FixedSize = monitor.FixedSize
	w.limit.width = metric.PxToDp(monitor.Area.Dx()) * screenShare
	w.limit.height = metric.PxToDp(monitor.Area.Dy()) * screenShare
	view.Focused = w.expectsFocus
	w.placement.recall(monitor.Area, view)
	w.size = w.fit(view, metric)
	if monitor.FixedSize {
		w.size = image.Pt(max(w.size.X, metric.Dp(fixedWidth)), max(w.size.Y, metric.Dp(fixedHeight)))
	}
	w.native = desk.Expect(desktop.Opening{
		Monitor: monitor, Size: w.size, Focus: w.expectsFocus, Shortcut: keys,
		Corner: w.placement.opened.Corner, Moved: w.placement.noteMove,
		ShortcutHeld:    func(name string) { w.tell(shortcutHeld(name)) },
		ShortcutPressed: func() { w.tell(shortcutPressed{}) },
		Closed:          w.closed,
	})

	app.ID = desktop.AppID
	width, height := metric.PxToDp(w.size.X), metric.PxToDp(w.size.Y)
	w.gio.Option(app.Title("Ring"), app.Decorated(false), app.CustomRenderer(w.takesPixels), app.Size(width, height), func(unit.Metric, *app.Config) { w.native.Configuring() })
	if monitor.FixedSize { // saying so makes tiling compositors float the window
		w.gio.Option(app.MinSize(width, height), app.MaxSize(width, height))
	} else if monitor.HasEdges {
		w.gio.Option(app.MinSize(min(width, leastWidth), leastEdgeHeight))
	}
}

// tell passes on news from the native side, which must not wait.
func (w *window) tell(news any) {
	select {
	case w.events <- windowEvent{event: news}:
	default:
	}
}

// closed stands in for Gio's DestroyEvent, which macOS brings only when it frees the view.
func (w *window) closed(cause error) {
	w.tell(app.DestroyEvent{Err: cause})
	close(w.gone)
}

// send hands over an event, and does what the reply says. It must not outwait
// the window: on macOS, Gio holds up the main thread meanwhile.
func (w *window) send(e any) {
	reply := make(chan func(), 1)
	select {
	case w.events <- windowEvent{e, reply}:
	case <-w.gone:
	}
	select {
	case next := <-reply:
		if next != nil {
			next()
		}
	case <-w.gone:
	}
}

func (w *window) run(desk desktop.Desktop) {
	defer w.keys.close()
	desk.AwaitScreen()
	w.send(surveyed{desk.Monitor(), desk.KeyboardIsFree()})
	for attached := false; ; {
		switch e := w.nextEvent(attached).(type) {
		case app.ViewEvent:
			// On its way to DestroyEvent Gio may create a second window, which never shows.
			if e.Valid() && !attached {
				attached = true
				w.keys.attach(handle(e))
				w.native.Attach(handle(e))
			}
		case app.FrameEvent:
			w.send(e)
			if attached {
				w.send(frameShown{})
			}
		case app.ConfigEvent:
			w.send(e)
		case app.DestroyEvent:
			w.send(e)
			return
		}
	}
}

// nextEvent covers for Gio on Windows and macOS, which may panic while it tries
// to report that it could not create the window.
func (w *window) nextEvent(attached bool) (e event.Event) {
	if !attached {
		defer func() {
			if cause := recover(); cause != nil {
				e = app.DestroyEvent{Err: fmt.Errorf("it could not be created: %v", cause)}
			}
		}()
	}
	return w.gio.Event()
}

func (w *window) fit(view *View, metric unit.Metric) image.Point {
	size := view.Size(metric, image.Pt(metric.Dp(w.limit.width), metric.Dp(w.limit.height)))
	if w.wholePoints { // or the system's rounding would pass for a resize by hand
		point := metric.Dp(1)
		size = size.Add(image.Pt(point-1, point-1)).Div(point).Mul(point)
	}
	return size
}

// layout takes in a frame's input, and returns the function that draws it.
func (w *window) layout(e app.FrameEvent, view *View) (draw func()) {
	w.stale = false
	w.keysWait = 0
	view.Keyboard = w.keys.keyboard()
	w.nudge.Stop()
	gtx := app.NewContext(&w.ops, e)
	view.Focused = w.focused || w.expectsFocus && w.frames == 0
	w.followEdges(e, view)
	view.Layout(gtx)
	if size := w.fit(view, e.Metric); size != w.size {
		w.size, w.resizedBy = size, e.Now.Add(resizeTime)
		w.native.Resize(size)
	}
	if e.Size != w.size && e.Now.Before(w.resizedBy) && !w.fixedSize {
		// Draw for the size to come, so that nothing is squeezed and then jumps.
		w.ops.Reset()
		gtx.Constraints = layout.Exact(w.size)
		view.Layout(gtx)
		gtx.Execute(op.InvalidateCmd{At: w.resizedBy})
	}
	w.watchPointer(gtx)
	if !w.works() {
		gtx.Execute(op.InvalidateCmd{})
	}
	unproven, floats := !w.works(), w.fixedSize && w.frames == 2
	return func() {
		w.show(&view.scene, e.Size)
		e.Frame(gtx.Ops)
		if unproven {
			w.native.Sync()
		}
		if floats { // the compositor has decided that by now, so the edges can be freed
			w.gio.Option(app.MinSize(leastWidth, leastEdgeHeight), app.MaxSize(anySize, anySize))
		}
	}
}

// followEdges keeps a size that the person has dragged the system's own edges to.
func (w *window) followEdges(e app.FrameEvent, view *View) {
	changed := e.Size != w.lastSize && e.Metric == w.lastMetric
	if w.hasEdges && w.works() && changed && e.Size != w.size && e.Now.After(w.resizedBy) {
		view.SetSize(e.Size)
		w.size = w.fit(view, e.Metric)
	}
	w.lastSize, w.lastMetric = e.Size, e.Metric
}

// works reports whether a frame is known to have been drawn. Gio tells of a
// failure only by closing the window, so the proof is that it asks for another.
func (w *window) works() bool { return w.frames > 1 }

// shown counts a frame, and reports whether it reached the screen.
func (w *window) shown() bool {
	w.frames++
	if w.stale {
		w.redraw()
	}
	return w.works()
}

func (w *window) redraw() {
	w.stale = true
	w.gio.Invalidate()
	w.nudge.Reset(cmp.Or(w.keysWait, nudgeAfter))
}

// nudged asks again for a frame. For keys it goes on asking, ever more slowly.
func (w *window) nudged() {
	w.gio.Invalidate()
	if 0 < w.keysWait && w.keysWait < time.Second {
		w.keysWait *= 2
		w.nudge.Reset(w.keysWait)
	}
}
