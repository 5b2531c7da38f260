package gioui

import (
	"image"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gioui.org/app"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
)

func TestAPanicWhileGioCreatesTheWindowBecomesItsError(t *testing.T) {
	var w window
	w.gio.Option(func(unit.Metric, *app.Config) { panic("no window") })
	e, _ := w.nextEvent(false).(app.DestroyEvent)
	equal(t, "the cause is given", e.Err != nil && strings.Contains(e.Err.Error(), "no window"), true)
}

// stubborn is a native window that keeps its size.
type stubborn struct{ desktop.Window }

func (stubborn) Resize(image.Point) {}

func TestAFrameIsDrawnForTheSizeToComeUnlessThatIsRefused(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	w := window{native: stubborn{}, sizes: sizes{size: s.size}, frames: frames{nudge: time.NewTimer(time.Hour)}}
	w.limit.width, w.limit.height = Width, tallest
	frame := func() {
		w.layout(app.FrameEvent{Now: s.clock, Size: s.size, Metric: s.Metric, Source: s.router.Source()}, s.View)
	}
	s.model.Apply(ring.Change{ID: "b", Request: ask("b", "?")}, s.clock)
	frame()
	equal(t, "the height that the strip has squeezed out", s.page().overflow(), 0)

	s.clock = s.clock.Add(resizeTime)
	frame()
	s.middle(onAnswer, 0)
}

// asleep is a desktop whose display wakes when the channel closes.
type asleep struct {
	desktop.Desktop
	wakes chan struct{}
}

func (a asleep) AwaitScreen()           { <-a.wakes }
func (asleep) Monitor() desktop.Monitor { return desktop.Monitor{} }

func TestAWindowIsNotBegunWhileTheDisplaySleeps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		desk := asleep{wakes: make(chan struct{})}
		w := openWindow(desk)
		time.Sleep(24 * time.Hour)
		equal(t, "the events during the sleep", len(w.events), 0)
		close(desk.wakes)
		first := <-w.events
		equal[any](t, "the first event", first.event, surveyed{})
		first.reply <- runtime.Goexit // before Gio opens a real window
	})
}

func TestAWindowThatTheSystemHasClosedHoldsUpNothing(t *testing.T) {
	w := window{events: make(chan windowEvent, 1), gone: make(chan struct{})}
	w.closed(nil)
	w.send(app.ConfigEvent{})
	equal[any](t, "the event", (<-w.events).event, app.DestroyEvent{})
}
