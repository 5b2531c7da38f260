package gioui

import (
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/io/transfer"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// inputs is what turns a frame's events into the stream.
type inputs struct {
	stream
	gio gioKeys
	x11 x11Keys
	// pending are this frame's events that are yet to be handled.
	pending []event.Event
}

// readInput handles keys, text and clicks in the order they came.
func (v *View) readInput(gtx layout.Context) {
	if !gtx.Focused(v) {
		gtx.Execute(key.FocusCmd{Tag: v})
		gtx.Execute(key.SoftKeyboardCmd{Show: true}) // turns input methods on
	}
	in := &v.inputs
	filters := v.filters()
	for e, ok := gtx.Event(filters...); ok; e, ok = gtx.Event(filters...) {
		switch e := e.(type) {
		case pointer.Event:
			if v.Keyboard != nil && (e.Kind == pointer.Press || e.Kind == pointer.Release) {
				in.x11.readBefore(e.Time, v.Keyboard, &in.stream)
			}
			in.add(e)
		case transfer.DataEvent:
			in.add(e)
		default:
			if v.Keyboard == nil {
				in.gio.read(e, v.Focused, &in.stream)
			}
		}
	}
	if v.Keyboard != nil {
		in.x11.readAll(v.Keyboard, &in.stream)
	} else if v.Focused != (v.model.Focus() != tabs.Elsewhere) { // Gio's queue may have missed it
		in.add(focusChange(v.Focused))
	}
	for in.pending = in.take(); len(in.pending) > 0; {
		e := in.pending[0]
		in.pending = in.pending[1:]
		v.input(gtx, e)
	}
	v.checkPaste(gtx)
	v.offerSelection()
	v.mouse.source = gtx.Source
}

func (v *View) filters() []event.Filter {
	anyDistance := pointer.ScrollRange{Min: -unbounded, Max: unbounded}
	kinds := pointer.Press | pointer.Drag | pointer.Release | pointer.Scroll | pointer.Cancel
	if v.mouse.watchesMoves() {
		kinds |= pointer.Move
	}
	return []event.Filter{
		key.FocusFilter{Target: v},
		key.Filter{Optional: anyModifier},
		key.Filter{Name: key.NameTab, Optional: key.ModShift}, // arrives only if named
		v.pasting.request.filter(),
		(v.pasting.request + 1).filter(), // which this frame may make
		pointer.Filter{Target: v, Kinds: kinds, ScrollX: anyDistance, ScrollY: anyDistance},
	}
}

func (v *View) input(gtx layout.Context, e event.Event) {
	t := v.model.Active()
	_, isPaste := e.(transfer.DataEvent)
	if v.pasting.waits() && !isPaste {
		v.pasting.queue = append(v.pasting.queue, e)
		return
	}
	if has, ok := e.(focusChange); ok {
		v.focusChanged(bool(has))
	}
	if t == nil || !v.turnsTo(e) || v.isEnlarged() && v.enlargedInput(e) || v.menuInput(gtx, e) {
		return
	}
	f := v.page().field
	reminders := t.Reminders
	switch e := e.(type) {
	case transfer.DataEvent:
		v.paste(gtx, e)
	case keyPress:
		v.keyPressed(gtx, e)
	case textInput:
		v.textCame(gtx, e)
	case pointer.Event:
		v.pointerEvent(gtx, e)
	}
	if t.Reminders != reminders {
		v.reminded = t
	}
	if !t.Writing() { // a selection is not shown then, and the next letter would replace it
		f.deselect()
	}
}

func (v *View) focusChanged(has bool) {
	v.model.SetFocus(has, v.now)
	if !has {
		v.leaveWord()
		v.menu = menu{}
	}
}

// takesKeys reports whether a key pressed now would act on the active tab.
func (v *View) takesKeys() bool { return v.model.Focus() == tabs.Here && !v.menu.isOpen() }
