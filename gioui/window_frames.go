package gioui

import (
	"cmp"
	"time"

	"gioui.org/app"
	"gioui.org/layout"
	"gioui.org/op"
)

// nudgeAfter is when to ask again for a frame: Gio drops a request that comes
// while it is still serving the last one.
const nudgeAfter = 50 * time.Millisecond

// frames is what a window keeps from one frame to the next.
type frames struct {
	ops      op.Ops
	drawn    int
	stale    bool
	nudge    *time.Timer
	keysWait time.Duration // until the next nudge, while keys wait for a frame

	// The window's goroutine owns these two.
	textures textures
	x11      x11Renderer
}

// layout takes in a frame's input, and returns the function that draws it.
func (w *window) layout(e app.FrameEvent, view *View) (draw func()) {
	w.stale = false
	w.keysWait = 0
	view.Keyboard = w.keys.keyboard()
	w.nudge.Stop()
	gtx := app.NewContext(&w.ops, e)
	view.Focused = w.focused
	w.followEdges(e, view)
	view.Layout(gtx)
	if size := w.fit(view, e.Metric); size != w.size {
		w.size = size
		w.resizedBy = e.Now.Add(resizeTime)
		w.native.Resize(size)
	}
	if e.Size != w.size && e.Now.Before(w.resizedBy) && !w.monitor.FixedSize {
		// Draw for the size to come, so that nothing is squeezed and then jumps.
		w.ops.Reset()
		gtx.Constraints = layout.Exact(w.size)
		view.Layout(gtx)
		gtx.Execute(op.InvalidateCmd{At: w.resizedBy})
	}
	view.noteStandings()
	w.watchPointer(gtx)
	if !w.hasDrawn() {
		gtx.Execute(op.InvalidateCmd{})
	}
	floats := w.monitor.FixedSize && w.drawn == 2
	return func() {
		if w.monitor.TakesPixels {
			w.drawOnX11(&view.scene, e.Size)
		} else {
			w.textures.paint(gtx.Ops, &view.scene)
		}
		e.Frame(gtx.Ops)
		if floats { // the compositor has decided that by now, so the edges can be freed
			w.gio.Option(app.MinSize(leastWidth, leastEdgeHeight), app.MaxSize(anySize, anySize))
		}
	}
}

// hasDrawn reports whether a frame is known to have been drawn. Gio tells of a
// failure only by closing the window, so the proof is that it asks for another.
func (w *window) hasDrawn() bool { return w.drawn > 1 }

// shown counts a frame, and reports whether it reached the screen.
func (w *window) shown() bool {
	w.drawn++
	if w.stale {
		w.redraw()
	}
	return w.hasDrawn()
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
