package gioui

import (
	"time"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/window/editor"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

func (v *View) keyEvent(gtx layout.Context, e key.Event) {
	m := v.model
	e = usualKey(e)
	closing, closes := closingKey(e.Name)
	if e.State == key.Release {
		if closes {
			m.Release(closing, gtx.Now)
		} else if e.Name == key.NameCommand {
			v.commandReleased(gtx.Now)
		}
		return
	}
	if isModifier(e.Name) {
		return // it may be part of switching windows, which must not pause the bell
	}
	m.Touch()
	v.endWord()
	v.typing.digit = digitOf(e)
	switch {
	case v.typing.gioIsForming, v.typing.gioWasForming && closes: // the input method's key
	case closes && e.Modifiers&^key.ModShortcut == 0:
		m.Press(closing, gtx.Now)
	case v.unlocks(e):
		m.Summoned(gtx.Now)
	case m.NeedsShortcut(): // a shell has its own Ctrl+L and Ctrl+T
	case v.pauseKey(e):
	case v.zoomKey(e):
	case e.Name == key.NameTab && e.Modifiers == 0:
		m.Cycle(1, gtx.Now)
	case e.Name == key.NameTab && e.Modifiers == key.ModShift:
		m.Cycle(-1, gtx.Now)
	case v.goKey(e), v.tabListKey(e):
	case e.Name == key.NamePageDown:
		v.page().scrollPages(1)
	case e.Name == key.NamePageUp:
		v.page().scrollPages(-1)
	case m.AdmitKey(gtx.Now):
		v.tabKey(gtx, e)
	}
}

// tabKey handles a key that acts inside the active tab.
func (v *View) tabKey(gtx layout.Context, e key.Event) {
	p := v.page()
	closing, closes := closingKey(e.Name)
	shortcut := e.Modifiers&^key.ModShift == key.ModShortcut // Windows reports AltGr as Ctrl+Alt
	switch {
	case closes:
		if closing == tabs.Enter {
			v.insert(gtx, "\n")
		}
	case e.Name == "V" && shortcut:
		v.askToPaste(gtx, v.ReadClipboard)
	case e.Name == "C" && shortcut && !p.selection.isEmpty():
		copyText(gtx, p.sheet.textOf(p.selection))
	case e.Name == nameMenu && p.tab.Writing():
		v.openEditMenu(p.field.caret.Max, target{kind: onField})
	case e.Name == nameMenu:
		v.openEditMenu(p.viewport.Min, target{kind: onText})
	case e.Name == key.NameUpArrow && e.Modifiers == 0:
		v.arrow(gtx, -1)
	case e.Name == key.NameDownArrow && e.Modifiers == 0:
		v.arrow(gtx, 1)
	case p.tab.Writing() && v.erasesFile(p.tab, e):
	case p.tab.Writing():
		v.editKey(gtx, e)
	case e.Name == key.NameDeleteBackward:
		v.model.Backspace(gtx.Now)
	case e.Name == key.NameLeftArrow && e.Modifiers == 0:
		v.alongRow(gtx, -1)
	case e.Name == key.NameRightArrow && e.Modifiers == 0:
		v.alongRow(gtx, 1)
	case e.Name == key.NameHome:
		p.scroll = -farAway
	case e.Name == key.NameEnd:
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

// firstRepeat is longer than a held key usually takes to start repeating.
const firstRepeat = time.Second

// commandReleased makes up for macOS, which reports no release of a key while ⌘
// is down. The key may also still be down, so it counts as released only once
// it would have repeated.
func (v *View) commandReleased(now time.Time) {
	v.model.Release(tabs.Enter, now.Add(firstRepeat))
	v.model.Release(tabs.Escape, now.Add(firstRepeat))
}
