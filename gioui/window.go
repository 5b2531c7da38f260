package gioui

import (
	"fmt"
	"sync"
	"time"

	"gioui.org/app"
	"gioui.org/io/event"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
)

// A window is Gio's window and its native side. Its own goroutine does all that
// can block on the screen, and hands each event to the model's goroutine, which
// owns the fields.
type window struct {
	gio    app.Window
	native desktop.Window // nil until the desktop has been surveyed
	events chan windowEvent
	// Once gone is closed, the window's goroutine waits for nothing.
	gone     chan struct{}
	goneOnce sync.Once

	monitor   desktop.Monitor // on which it opened
	keys      windowKeys
	placement placement
	sizes
	frames

	focused bool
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
type surveyed struct{ monitor desktop.Monitor }

// frameShown follows each frame that Gio has drawn, or failed to draw.
type frameShown struct{}

// driverLoaded says that Gio can take over from the software painter.
type driverLoaded struct{}

// shortcutHeld names the global shortcut, or is empty if none could be had.
type shortcutHeld string

// keysCame says that the view has keys to take.
type keysCame struct{}

// turned says that the person has asked for the window.
type turned struct{}

// turnedAway says that they have gone to another workspace.
type turnedAway struct{}

// reappeared says that the window was minimised, and is back.
type reappeared struct{}

func openWindow(desk desktop.Desktop) *window {
	w := &window{events: make(chan windowEvent, 64), gone: make(chan struct{})}
	w.nudge = time.NewTimer(nudgeAfter)
	w.nudge.Stop()
	w.keys.open(func() { w.tell(keysCame{}) })
	go w.run(desk)
	return w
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
	w.release()
}

func (w *window) release() { w.goneOnce.Do(func() { close(w.gone) }) }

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
	w.send(surveyed{desk.Monitor()})
	for attached := false; ; {
		switch e := w.nextEvent(attached).(type) {
		case app.ViewEvent:
			// On its way to DestroyEvent Gio may create a second window, which never shows.
			if e.Valid() && !attached {
				attached = true
				w.keys.attach(handle(e))
				w.native.Attach(handle(e))
				w.x11.attach(handle(e))
			}
		case app.FrameEvent:
			w.send(e)
			if attached {
				w.send(frameShown{})
			}
		case app.ConfigEvent:
			w.send(e)
		case *app.ClosingEvent:
			w.x11.release()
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
