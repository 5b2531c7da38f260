package gioui

import (
	"time"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/editor"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

func (v *View) keyPressed(gtx layout.Context, e keyPress) {
	m := v.model
	v.endWord()
	admits := func(act tabs.Act) bool { return m.Admits(tabs.Input{Act: act, Repeats: e.repeats}, gtx.Now) }
	switch {
	case m.Active().IsOver && isEnter(e.name) && e.modifiers == 0:
		if admits(tabs.Edits) {
			v.copyDraft(gtx)
		}
	case v.decision(e.chord) != nil:
		if admits(tabs.Decides) {
			v.lastDecision.name, v.lastDecision.at = e.name, gtx.Now
			v.decision(e.chord)()
		}
	case v.navigation(e.chord) != nil:
		if admits(tabs.Navigates) {
			v.navigation(e.chord)()
		}
	case admits(tabs.Edits):
		v.tabKey(gtx, e.chord)
	}
}

// decision is what a key does that may end a ring or put it away, or nil.
func (v *View) decision(c chord) func() {
	m := v.model
	switch closing := closingKey(m.Active(), c); {
	case closing != 0:
		return func() { m.Press(closing, v.now) }
	case c.isWithCtrl("G"): // a tab without the button says why it has none
		return v.GoToTerminal
	case c.isWithCtrl("L"):
		return func() { m.Snooze(ring.UsualSnooze, v.now) }
	}
	return nil
}

// closingKey is the key that is closing the window, if one is.
func (v *View) closingKey(now time.Time) key.Name {
	if now.Sub(v.lastDecision.at) > time.Second {
		return ""
	}
	return v.lastDecision.name
}

// navigation is what a key does that changes no answer, or nil.
func (v *View) navigation(c chord) func() {
	m := v.model
	withoutShift := chord{c.name, c.modifiers &^ key.ModShift}
	switch {
	case c == chord{key.NameTab, 0}:
		return func() { m.Cycle(1, v.now) }
	case c == chord{key.NameTab, key.ModShift}:
		return func() { m.Cycle(-1, v.now) }
	case c.name == key.NamePageDown:
		return func() { v.page().scrollPages(1) }
	case c.name == key.NamePageUp:
		return func() { v.page().scrollPages(-1) }
	case c.isWithCtrl("M"):
		return func() { m.ToggleMute(v.now) }
	case withoutShift.isWithCtrl("M"):
		return func() { v.openMenuAt(target{kind: onSound}, v.soundItems()) }
	case withoutShift.isWithCtrl("L"):
		return func() { v.openMenuAt(target{kind: onLater}, v.laterItems()) }
	case c == chord{"T", key.ModShortcut}:
		return v.openTabList
	case withoutShift.modifiers == key.ModShortcut && v.zoomFor(c.name) != 0:
		return func() { v.setZoom(v.zoomFor(c.name)) }
	}
	return nil
}

// tabKey handles a key that acts inside the active tab.
func (v *View) tabKey(gtx layout.Context, e chord) {
	p := v.page()
	shortcut := e.modifiers&^key.ModShift == key.ModShortcut // Windows reports AltGr as Ctrl+Alt
	switch {
	case isEnter(e.name) && (e.modifiers == key.ModShift || e.modifiers == key.ModAlt):
		v.insert(gtx, "\n")
	case e.name == "V" && shortcut:
		v.askToPaste(gtx, v.ReadClipboard)
	case e.name == "C" && shortcut && !p.selection.IsEmpty():
		copyText(gtx, p.selectedText())
	case e.name == nameMenu && p.tab.Writing():
		v.openEditMenu(p.field.caret.Max, target{kind: onField})
	case e.name == nameMenu:
		v.openEditMenu(p.viewport.Min, target{kind: onText})
	case e.name == key.NameUpArrow && e.modifiers == 0:
		v.arrow(gtx, -1)
	case e.name == key.NameDownArrow && e.modifiers == 0:
		v.arrow(gtx, 1)
	case p.tab.Writing() && v.erasesFile(p.tab, e):
	case p.tab.Writing():
		v.editKey(gtx, e)
	case e.name == key.NameDeleteBackward:
		v.model.Backspace(gtx.Now)
	case e.name == key.NameLeftArrow && e.modifiers == 0:
		v.alongRow(gtx, -1)
	case e.name == key.NameRightArrow && e.modifiers == 0:
		v.alongRow(gtx, 1)
	case e.name == key.NameHome:
		p.scroll = -farAway
	case e.name == key.NameEnd:
		p.scroll = farAway
	}
}

// arrow moves the caret if it has a line to go to, else the cursor, else the page.
func (v *View) arrow(gtx layout.Context, step int) {
	p := v.page()
	if p.tab.Writing() {
		anchor, caret := p.field.Selection()
		if v.field().Move(editor.Rows, step, false) || anchor != caret {
			return
		}
		p.field.Select(anchor, caret)
	}
	p.followCursor = v.model.Move(step, gtx.Now)
	if !p.followCursor {
		p.scroll += step * gtx.Dp(scrollStep)
	}
}

// alongRow moves the cursor to the option beside it, if there is one.
func (v *View) alongRow(gtx layout.Context, step int) {
	p := v.page()
	options := p.optionList.options
	from := p.tab.Cursor
	if to := from + step; min(from, to) >= 0 && max(from, to) < len(options) && options[from].box.Min.Y == options[to].box.Min.Y {
		v.arrow(gtx, step)
	}
}
