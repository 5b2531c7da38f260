package gioui

import (
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/transfer"
	"gioui.org/layout"
)

// readInput handles keys, text and clicks from one queue, in the order they came.
func (v *View) readInput(gtx layout.Context) {
	if !gtx.Focused(v) {
		gtx.Execute(key.FocusCmd{Tag: v})
		gtx.Execute(key.SoftKeyboardCmd{Show: true}) // turns input methods on
	}
	anyDistance := pointer.ScrollRange{Min: -unbounded, Max: unbounded}
	filters := []event.Filter{
		key.FocusFilter{Target: v},
		key.Filter{Optional: anyModifier},
		key.Filter{Name: key.NameTab, Optional: key.ModShift}, // arrives only if named
		v.pasting.request.filter(),
		(v.pasting.request + 1).filter(), // which this frame may make
		pointer.Filter{
			Target: v, Kinds: pointer.Press | pointer.Drag | pointer.Release | pointer.Scroll | pointer.Cancel,
			ScrollX: anyDistance, ScrollY: anyDistance,
		},
	}
	for e, ok := gtx.Event(filters...); ok; e, ok = gtx.Event(filters...) {
		v.readKeysBefore(gtx, e)
		v.input(gtx, e)
	}
	v.readKeys(gtx)
	v.checkPaste(gtx)
	v.offerSelection()
	v.mouse.source = gtx.Source
}

func (v *View) input(gtx layout.Context, e event.Event) {
	t := v.model.Active()
	if t == nil {
		return
	}
	if _, isPaste := e.(transfer.DataEvent); v.pasting.waits() && !isPaste {
		v.pasting.queue = append(v.pasting.queue, e)
		return
	}
	if v.isEnlarged() && v.enlargedInput(gtx, e) || v.menuInput(gtx, e) {
		return
	}
	f := v.page().field
	reminders := t.Reminders
	switch e := e.(type) {
	case transfer.DataEvent:
		v.paste(gtx, e)
	case key.Event:
		v.keyEvent(gtx, e)
	case pointer.Event:
		v.pointerEvent(gtx, e)
	default:
		v.textEvent(gtx, e)
	}
	if t.Reminders != reminders {
		v.reminded = t
	}
	if !t.Writing() { // a selection is not shown then, and the next letter would replace it
		f.deselect()
	}
}

// takesKeys reports whether a key pressed now would act on the active tab.
func (v *View) takesKeys() bool { return v.Focused && !v.model.Locked() && !v.menu.isOpen() }
