package gioui

import (
	"image"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/input"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/transfer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/scene"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// A screen stands in for Gio's window: it routes input to a view and sizes it
// as on a display that is 768 pixels high. Input waits in the queue until the
// next frame, as it does when a person types faster than frames are drawn.
type screen struct {
	*View
	tb       testing.TB
	router   input.Router
	frameOps op.Ops
	painter  scene.Painter
	clock    time.Time
	scale    float32
	size     image.Point
	caret    key.Range // as the window believes it to be
	word     key.Range // that an input method is forming

	system    platform
	x11       fakeKeyboard
	held      key.Name
	lastEvent time.Duration

	outcomes map[string]string
	opened   []string
	touches  int
	snooze   time.Duration
}

const tallest = 768 * 9 / 10

func newScreen(tb testing.TB, requests ...ring.Request) *screen {
	s := &screen{tb: tb, system: onWindows, scale: 1, clock: time.Unix(1e9, 0), outcomes: map[string]string{}}
	s.View = NewView(tabs.New(s))
	s.Focused, s.OpenURL = true, func(url string) { s.opened = append(s.opened, url) }
	s.model.KeyName = keyName
	s.model.Turn(s.clock)
	s.arrive(requests...)
	s.wait(time.Second)
	return s
}

func (s *screen) Keep(string, ring.Draft) bool { return true }
func (s *screen) Drawing(string)               {}
func (s *screen) Touch()                       { s.touches++ }
func (s *screen) Mute(ring.Pause, bool) error  { return nil }

func (s *screen) Snooze(snooze ring.Pause) error {
	s.snooze = snooze.Left(s.clock)
	return nil
}

func (s *screen) PutAway(string, ring.Pause) error { return nil }

func (s *screen) Submit(id string, o ring.Outcome) error {
	s.outcomes[id] = o.String()
	return nil
}

// ask makes a request whose title is also its id.
func ask(title, message string, options ...string) ring.Request {
	return ring.Request{Question: ring.Question{Title: title, Message: message, Options: options}}
}

func largest() ring.Request {
	options := make([]string, ring.MaxOptions)
	for i := range options {
		options[i] = string(rune('a'+i)) + strings.Repeat(" long option", 17)[:ring.MaxOption-1]
	}
	r := ask(strings.Repeat("Wide title", 20), strings.Repeat("Some **bold** words and plain text that wraps on. ", 100), options...)
	r.AllowText = true
	return r
}

func (s *screen) arrive(requests ...ring.Request) {
	for _, r := range requests {
		change := ring.Change{ID: r.Title + r.Origin.Project, Request: r}
		if r.TimeoutMs > 0 {
			change.State.Countdown = ring.Countdown{Left: r.Timeout(), RunsFrom: s.clock}
		}
		s.model.Apply(change, s.clock)
	}
	s.frame()
}

func (s *screen) frame() {
	metric := unit.Metric{PxPerDp: s.scale, PxPerSp: s.scale}
	for range 2 { // as the window does, if the input has changed the size
		s.size = s.Size(metric, image.Pt(metric.Dp(1366), metric.Dp(tallest)))
		s.frameOps.Reset()
		s.Layout(layout.Context{Ops: &s.frameOps, Now: s.clock, Metric: metric, Constraints: layout.Exact(s.size), Source: s.router.Source()})
		if s.size == s.Size(metric, image.Pt(metric.Dp(1366), metric.Dp(tallest))) {
			break
		}
	}
	s.noteStandings()
	s.router.Frame(&s.frameOps)
	s.caret = s.router.EditorState().Selection.Range
	s.model.Shown(s.clock)
}

// paint makes a frame and its pixels, and returns the part of them that changed.
func (s *screen) paint() image.Rectangle {
	s.frame()
	return s.painter.Paint(&s.scene, s.size)
}

func (s *screen) wait(d time.Duration) {
	s.frame()
	s.clock = s.clock.Add(d)
	s.model.Tick(s.clock)
	s.frame()
}

func (s *screen) key(name key.Name, modifiers ...key.Modifiers) {
	c := chord{name: name}
	for _, m := range modifiers {
		c.modifiers |= m
	}
	s.keyDown(c, "")
	s.keyUp(c)
}

// replace edits as Gio's window does for a key or an input method.
func (s *screen) replace(r key.Range, text string) {
	end := min(r.Start, r.End) + len([]rune(text))
	s.caret = key.Range{Start: end, End: end}
	s.router.Queue(key.EditEvent{Range: r, Text: text}, key.SelectionEvent(s.caret))
}

func (s *screen) typeText(text string) {
	for _, r := range text {
		c := chord{name: key.Name(strings.NewReplacer(" ", string(key.NameSpace)).Replace(strings.ToUpper(string(r))))}
		s.keyDown(c, string(r))
		s.keyUp(c)
	}
}

// askToPaste presses the key, and returns the function by which the clipboard replies.
func (s *screen) askToPaste(text string) (reply func()) {
	s.key("V", key.ModShortcut)
	s.frame()
	equal(s.tb, "clipboard requested", s.router.ClipboardRequested(), true)
	return func() {
		s.router.Queue(transfer.DataEvent{Type: clipboardText, Open: func() io.ReadCloser { return io.NopCloser(strings.NewReader(text)) }})
		s.frame()
	}
}

func (s *screen) clipboard() string {
	s.frame()
	_, text, _ := s.router.WriteClipboard()
	return string(text)
}

// find returns where the last frame drew a target.
func (s *screen) find(kind targetKind, index int) (box image.Rectangle, ok bool) {
	i := slices.IndexFunc(s.mouse.zones, func(z zone) bool { return z.kind == kind && z.index == index })
	if i < 0 {
		return image.Rectangle{}, false
	}
	return s.mouse.zones[i].box, true
}

func (s *screen) middle(kind targetKind, index int) image.Point {
	s.tb.Helper()
	box, ok := s.find(kind, index)
	if !ok || !box.In(image.Rectangle{Max: s.size}) {
		s.tb.Fatalf("target %d/%d is not on the screen: %v", kind, index, box)
	}
	return box.Min.Add(box.Size().Div(2))
}

func (s *screen) pointer(kind pointer.Kind, at image.Point, buttons pointer.Buttons) event.Event {
	return pointer.Event{Kind: kind, Source: pointer.Mouse, Buttons: buttons, Position: layout.FPt(at), Time: s.eventTime()}
}

func (s *screen) dragOver(from, to image.Point) {
	s.router.Queue(s.pointer(pointer.Move, from, 0), s.pointer(pointer.Press, from, pointer.ButtonPrimary),
		s.pointer(pointer.Move, to, pointer.ButtonPrimary), s.pointer(pointer.Release, to, 0))
}

func (s *screen) clickOn(kind targetKind, index int) {
	s.tb.Helper()
	at := s.middle(kind, index)
	s.dragOver(at, at)
}

func (s *screen) roll(at image.Point, distance float32) {
	s.router.Queue(pointer.Event{Kind: pointer.Scroll, Source: pointer.Mouse, Position: layout.FPt(at), Scroll: f32.Pt(0, distance)})
	s.frame()
}

// shows reports whether the last frame drew a line of a paragraph that holds text.
func (s *screen) shows(text string) bool {
	for line := range s.pictures.stale {
		if strings.Contains(string(line.paragraph.Text), text) {
			return true
		}
	}
	return false
}

func (s *screen) wantAnswer(id, want string) {
	s.tb.Helper()
	s.frame()
	equal(s.tb, "the outcome of "+id, s.outcomes[id], "User answered: "+want)
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Fatalf("%s is %#v, want %#v", what, got, want)
	}
}
