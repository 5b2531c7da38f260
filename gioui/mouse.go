package gioui

import (
	"image"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/window/document"
)

const doubleClick = 400 * time.Millisecond

type mouse struct {
	targets
	standings map[target]standing

	pressed   target
	pressedAt image.Point
	pressTime time.Duration
	presses   int  // in quick succession at one place
	counts    bool // its target had stood still for long enough
}

func (v *View) pointerEvent(gtx layout.Context, e pointer.Event) {
	m := &v.mouse
	at := e.Position.Round()
	switch e.Kind {
	case pointer.Move:
		m.notePointer(at)
		return
	case pointer.Cancel:
		m.pressed = target{}
		return
	case pointer.Scroll:
		v.wheel(e)
	case pointer.Press:
		m.pressed = target{}
		v.endWord()
		switch {
		case e.Buttons == pointer.ButtonSecondary, isMacOS && e.Modifiers == key.ModCtrl:
			v.rightClick(gtx, at)
		case e.Buttons == pointer.ButtonTertiary:
			v.middleClick(gtx, at)
		case e.Source == pointer.Touch || e.Buttons == pointer.ButtonPrimary:
			v.notePress(e)
			v.press(gtx, e)
		}
	case pointer.Drag:
		v.drag(e)
	default:
		if m.pressed.kind == onField {
			v.drag(e)
		}
		v.model.Touch() // before the click, which may turn the bell back on
		if m.pressed == m.targetAt(at) {
			v.click(gtx, m.pressed, e.Source)
		}
		m.pressed = target{}
		return
	}
	v.model.Touch()
}

func (v *View) notePress(e pointer.Event) {
	m := &v.mouse
	at := e.Position.Round()
	if e.Time-m.pressTime >= doubleClick || !v.isNear(at, m.pressedAt) {
		m.presses = 0
	}
	m.presses++
	m.pressed = m.targetAt(at)
	m.pressedAt = at
	m.pressTime = e.Time
	m.counts = v.admitsClick(m.pressed)
}

func (v *View) isNear(a, b image.Point) bool {
	return a.In(image.Rectangle{Min: b, Max: b}.Inset(-v.Dp(clickSlack)))
}

func (v *View) wheelDistance(e pointer.Event) image.Point {
	if v.Keyboard != nil { // on X11, where Gio reports only ten pixels a notch
		const speedUp = 5
		e.Scroll = e.Scroll.Mul(speedUp * v.PxPerDp)
	}
	return e.Scroll.Round()
}

func (v *View) wheel(e pointer.Event) {
	p := v.page()
	distance := v.wheelDistance(e)
	switch kind := v.mouse.targetAt(e.Position.Round()).kind; {
	case kind == onStrip || kind == onTabList || kind == onTab:
		v.strip.first += v.strip.wheel.add(distance.X+distance.Y, v.Dp(scrollStep))
	case kind == onField && p.field.scrolls():
		v.field().Scroll(p.field.wheel.add(distance.Y, v.Dp(bodyText.leading)))
	case p.optionScroll.overflow() > 0 && e.Position.Round().In(narrowed(p.optionScroll.viewport, -v.Dp(margin))):
		p.optionScroll.scroll += distance.Y
	default:
		p.scroll += distance.Y
	}
}

func (v *View) press(gtx layout.Context, e pointer.Event) {
	p := v.page()
	t := v.mouse.pressed
	at := v.mouse.pressedAt
	if t.kind == onGrip {
		v.grip.grab(v.mouse.presses)
	}
	if t.tab != p.tab || t.kind == onTab {
		return
	}
	if t.kind != onScrollbar {
		p.selection = document.Selection{}
	}
	switch t.kind {
	case onField:
		if v.mouse.counts || p.tab.Writing() {
			v.model.Click(len(p.tab.Options), gtx.Now)
			v.field().press(e, v.mouse.presses)
		}
	case onText, onLink:
		p.selectAt(at, v.mouse.presses)
	case onScrollbar:
		p.scrollerOf(t).grabThumb(at.Y)
	}
}

func (v *View) drag(e pointer.Event) {
	p := v.page()
	t := v.mouse.pressed
	at := e.Position.Round()
	switch {
	case t.kind == onGrip && (v.grip.size != image.Point{} || !v.isNear(at, v.mouse.pressedAt)):
		v.grip.drag(t.index, at.Sub(v.mouse.pressedAt))
	case t.tab != p.tab:
	case t.kind == onField && (p.field.hasSelection() && v.mouse.presses == 1 || !v.isNear(at, v.mouse.pressedAt)):
		v.field().Point(at.Sub(p.field.box.Min), true)
	case t.kind == onScrollbar:
		p.scrollerOf(t).dragThumb(at.Y)
	case (t.kind == onText || t.kind == onLink) && !v.isNear(at, v.mouse.pressedAt):
		p.selectTo(at)
	}
}

func (v *View) click(gtx layout.Context, t target, source pointer.Source) {
	m := v.model
	p := v.page()
	switch {
	case t.kind == onLater:
		v.openMenuAt(t, v.laterItems())
	case t.kind == onSound:
		v.openMenuAt(t, v.soundItems())
	case t.kind == onTabList:
		v.openTabList()
	case t.kind == onTab:
		m.Activate(t.tab, gtx.Now)
	case t.kind == onCopy && t.tab == p.tab:
		v.copyMessage(gtx)
	case !v.mouse.counts || !v.admitsClick(t):
	case t.kind == onDismissAll || t.kind == onClose:
		m.DismissAll(gtx.Now)
	case t.tab != p.tab:
	case t.kind == onOption:
		m.Click(t.index, gtx.Now)
	case t.kind == onChoice:
		m.Choose(t.index, source == pointer.Mouse && !v.mouse.standings[t].wasApproached, gtx.Now)
	case t.kind == onGo:
		v.GoToTerminal()
	case t.kind == onLink && p.selection.IsEmpty() && v.OpenURL != nil:
		v.OpenURL(t.url)
	case t.kind == onFigure:
		v.enlarge(p.figures(), func(f figure) bool { return f.Index == t.index })
	case t.kind == onThumbnail:
		v.enlargePasted(p.tab, t.url)
	case t.kind == onRemove:
		v.removeFile(p.tab, t.index, t.url)
	case t.kind == onSkip:
		m.Skip(gtx.Now)
	case t.kind == onDismiss:
		m.Dismiss(gtx.Now)
	case t.kind == onAnswer && p.tab.IsOver:
		v.copyDraft(gtx)
	case t.kind == onAnswer:
		m.Answer(gtx.Now)
	}
}
