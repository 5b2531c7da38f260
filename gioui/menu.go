package gioui

import (
	"image"
	"slices"
	"time"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// A menuItem is one row of a menu.
type menuItem struct {
	label string
	// detail follows the label, in small print.
	detail string
	// key names the item's shortcut, such as "Ctrl L".
	key string
	// marked sets the item off as the current one, and unseen gives it a dot.
	marked, unseen bool
	isDisabled     bool
	act            func(layout.Context)
}

// A menu lies over the window and takes all input until it closes, so that
// nothing which is meant for it reaches the tab. It opens with no item under the
// cursor, so that an Enter which is meant for the tab picks nothing.
type menu struct {
	items  []menuItem
	opener target
	anchor image.Rectangle
	tab    *tabs.Tab // that was in front
	opened time.Time

	cursor int // -1 for none
	rows   int // how many fit
	scroll int // in pixels
}

func (m *menu) isOpen() bool { return len(m.items) > 0 }

// openMenu opens a menu below anchor, or above it if there is more room. An
// anchor with no size is the pointer's place.
func (v *View) openMenu(anchor image.Rectangle, items []menuItem) {
	v.menu = menu{items: items, anchor: anchor, tab: v.model.Active(), opened: v.now, cursor: -1}
}

// openMenuAt opens a button's menu. If its key was pressed while the button is not
// on show, it opens under the title bar: otherwise the arrows and Enter that follow
// would answer the tab.
func (v *View) openMenuAt(button target, items []menuItem) {
	i := slices.IndexFunc(v.mouse.zones, func(z zone) bool { return z.target == button })
	if i < 0 {
		v.openMenu(rect(v.Dp(margin), v.Dp(titleBarHeight), 0, 0), items)
		return
	}
	v.openMenu(v.mouse.zones[i].box, items)
	v.menu.opener = button
}

// menuInput reports whether the menu has taken e.
func (v *View) menuInput(gtx layout.Context, e event.Event) bool {
	if !v.menu.isOpen() {
		return false
	}
	if v.menu.tab != v.model.Active() { // the items may be about a tab that has gone
		v.menu = menu{}
		return false
	}
	switch e := e.(type) {
	case keyPress:
		return e.repeats && isEnter(e.name) || v.menuKey(gtx, e.chord)
	case textInput:
		v.dropText(e)
		return true
	case pointer.Event:
		v.menuPointer(gtx, e)
		return true
	}
	return false
}

func (v *View) menuKey(gtx layout.Context, e chord) (taken bool) {
	m := &v.menu
	switch {
	case e.name == key.NameEscape:
		v.model.Intercept(gtx.Now)
		*m = menu{}
	case isEnter(e.name) && m.cursor >= 0:
		v.model.Intercept(gtx.Now)
		v.pick(gtx, m.cursor)
	case isEnter(e.name):
	case e.modifiers.Contain(key.ModShortcut): // as the items advertise
		*m = menu{}
		return false
	case e.name == key.NameUpArrow, e.name == key.NameTab && e.modifiers == key.ModShift:
		v.moveInMenu(max(m.cursor, 0), -1)
	case e.name == key.NameDownArrow, e.name == key.NameTab:
		v.moveInMenu(m.cursor, 1)
	case e.name == key.NameHome:
		v.moveInMenu(-1, 1)
	case e.name == key.NameEnd:
		v.moveInMenu(0, -1)
	}
	return true
}

// moveInMenu puts the cursor on the next item that can be picked, and scrolls to it.
func (v *View) moveInMenu(from, step int) {
	m := &v.menu
	height := v.Dp(menuRowHeight)
	for range m.items {
		from = (from + step + len(m.items)) % len(m.items)
		if !m.items[from].isDisabled {
			m.cursor = from
			m.scroll = min(max(m.scroll, (from+1-m.rows)*height), from*height)
			return
		}
	}
}

func (v *View) menuPointer(gtx layout.Context, e pointer.Event) {
	m := &v.mouse
	at := e.Position.Round()
	under := m.targetAt(at)
	switch e.Kind {
	case pointer.Scroll:
		v.menu.scroll += v.wheelDistance(e).Y
	case pointer.Press:
		m.pressed = target{}
		if gtx.Now.Sub(v.menu.opened) < doubleClick && v.isNear(at, m.pressedAt) {
			return // the rest of a double click on the button
		}
		if under.kind == onMenuItem {
			m.pressed = under
		} else {
			v.menu = menu{}
		}
	case pointer.Release:
		v.model.Touch() // before the item, which may turn the bell back on
		if under.kind == onMenuItem && under == m.pressed && under.index < len(v.menu.items) {
			v.pick(gtx, under.index)
		}
		m.pressed = target{}
	}
}

func (v *View) pick(gtx layout.Context, index int) {
	if item := v.menu.items[index]; !item.isDisabled {
		v.menu = menu{}
		item.act(gtx)
	}
}
