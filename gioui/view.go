package gioui

import (
	"image"
	"maps"
	"os"
	"time"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/window/editor"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// A View draws a model and feeds it input. It does not animate: the model's
// Tick says when a frame is due.
type View struct {
	// Dark picks the dark theme.
	Dark bool
	// Focused is what Gio says of the window. A Keyboard knows better.
	Focused bool
	// Shortcut names the global shortcut that brings the keyboard here, such as
	// "Ctrl+Alt+R". It is empty while none is held.
	Shortcut string
	// LocalShortcut is that shortcut where none can be held, and it comes as an ordinary key.
	LocalShortcut config.Shortcut
	// OpenURL opens an http or https link that the user clicked.
	OpenURL func(string)
	// GoToTerminal brings forward the terminal that asked for the active tab.
	GoToTerminal func()
	// Zoom is the size of text, and of all else, in percent. UsualZoom is what
	// Ctrl+0 goes back to. Zero is 100.
	Zoom, UsualZoom int
	// Mistakes are those in the settings file.
	Mistakes []string
	// Zoomed is told each Zoom that the user picks.
	Zoomed func(percent int)
	// FixedSize means that the window does not take the size that Size gives.
	FixedSize bool
	// OpenAttachment and ReadClipboard may block. Without the second, only text is pasted.
	OpenAttachment func(id string, index int) (*os.File, error)
	ReadClipboard  func() (desktop.Clipboard, error)
	// ReadPrimary and OfferPrimary are for the text that a middle click pastes, where a system has that.
	ReadPrimary  func() (desktop.Clipboard, error)
	OfferPrimary func(text string)
	// Keyboard is nil where Gio reads the keys.
	Keyboard Keyboard

	// finished carries functions from other goroutines, for the model's to run.
	finished chan func()
	enlarged *enlarged

	model *tabs.Model
	now   time.Time
	canvas
	pages    map[*tabs.Tab]*page
	measured image.Point // the size that the content last asked for
	grip     grip
	strip    strip
	inputs   inputs
	pasting  pasting
	mouse    mouse
	menu     menu
	offered  offeredSelection
	// formingIn is the field that has an input method's unfinished word, or nil.
	formingIn *field
	// isOtherScript means that the last letter typed was not Latin.
	isOtherScript bool
	// lastDecision is the last key that may have ended a ring or put it away.
	lastDecision struct {
		name key.Name
		at   time.Time
	}
	// reminded is a tab that has just asked for a pick, so its options must come into view.
	reminded *tabs.Tab
	// largestZoom is what the monitor has room for.
	largestZoom int
}

// NewView returns a view of m.
func NewView(m *tabs.Model) *View {
	v := &View{model: m, pages: map[*tabs.Tab]*page{}, finished: make(chan func())}
	v.targets = &v.mouse.targets
	return v
}

// page returns the view's state for the active tab.
func (v *View) page() *page {
	p := v.pageOf(v.model.Active())
	if p.field == nil {
		p.field = &field{Editor: editor.New(p.tab.Text)}
	}
	return p
}

func (v *View) pageOf(t *tabs.Tab) *page {
	if v.pages[t] == nil {
		maps.DeleteFunc(v.pages, func(t *tabs.Tab, _ *page) bool { return !v.model.IsOpen(t) })
		v.pages[t] = &page{message: message{tab: t, read: v.readAttachment}}
	}
	return v.pages[t]
}

func (v *View) prepare(metric unit.Metric) {
	v.Metric = v.zoomed(metric)
	v.palette = &light
	if v.Dark {
		v.palette = &dark
	}
}

// Layout handles input and draws the window.
func (v *View) Layout(gtx layout.Context) {
	metric := gtx.Metric
	v.prepare(metric)
	v.ops = gtx.Ops
	v.now = gtx.Now
	gtx.Metric = v.Metric
	v.readInput(gtx)
	v.prepare(metric) // the input may have changed the size of text
	gtx.Metric = v.Metric

	window := image.Rectangle{Max: gtx.Constraints.Max}
	v.beginFrame()
	defer v.clip(window)()
	event.Op(gtx.Ops, v)
	if v.isEnlarged() {
		v.enlarged.draw(&v.canvas, window)
		v.publishField(gtx)
	} else if v.model.Active() != nil {
		v.draw(gtx, window)
		v.publishField(gtx)
	}
	v.drawFrame(window)
	v.drawGrip(window)
	v.drawMenu(window)
	v.endFrame()
}

func (v *View) draw(gtx layout.Context, area image.Rectangle) {
	p := v.page()
	v.drawTitleBar(cutTop(&area, v.Dp(titleBarHeight)))
	v.drawMistakes(cutTop(&area, v.mistakesHeight()))
	v.drawStrip(cutTop(&area, v.stripHeight()))
	v.zone(target{kind: onPage, tab: p.tab}, area, pointer.CursorDefault)
	area = narrowed(area, v.Dp(margin))
	v.drawOrigin(p, cutTop(&area, v.originHeight(p.tab, area.Dx())))
	p.wasDrawn = p.height > 0
	v.fitPage(p, area.Dx())
	if v.reminded == p.tab {
		p.optionScroll.scroll = 0
		p.followCursor = false
	}
	v.reminded = nil
	room := gtx.Constraints.Max.Y - v.heightAround(p, area.Dx())
	if p.tab.IsPrompt() { // whose grants stand apart, below its buttons
		v.drawOptions(p, &area, room)
	}
	v.drawFooter(p.tab, cutBottom(&area, v.Dp(footerHeight)))
	v.drawField(p, &area)
	v.drawNotice(p.tab, cutBottom(&area, v.noticeHeight(p.tab, area.Dx())))
	if !p.tab.IsPrompt() {
		v.drawOptions(p, &area, room)
	}
	p.drawMessage(&v.canvas, area)
	if p.isCut {
		gtx.Execute(op.InvalidateCmd{})
	}
}

// drawFrame outlines the window, which has no decorations to set it apart.
func (v *View) drawFrame(window image.Rectangle) {
	v.fill(cutTop(&window, v.line()), v.frame)
	v.fill(cutBottom(&window, v.line()), v.frame)
	v.fill(cutLeft(&window, v.line()), v.frame)
	v.fill(cutRight(&window, v.line()), v.frame)
}
