package gioui

import (
	"image"

	"gioui.org/io/key"
	"gioui.org/layout"
)

// rightClick opens the menu of the field or of the message. It keeps a selection, so that the menu can act on it.
func (v *View) rightClick(gtx layout.Context, at image.Point) {
	p, t := v.page(), v.mouse.targetAt(at)
	switch {
	case t.tab != p.tab:
	case t.kind == onField:
		v.enterField(gtx)
		if !p.field.hasSelection() {
			v.field().place(at, false)
		}
		v.openEditMenu(at, t)
	case t.kind == onText || t.kind == onLink || t.kind == onPage:
		v.openEditMenu(at, t)
	}
}

func (v *View) enterField(gtx layout.Context) {
	p := v.page()
	p.selection = selection{}
	v.model.Click(len(p.tab.Options), gtx.Now)
}

func (v *View) openEditMenu(at image.Point, on target) {
	items := v.messageItems(on)
	if on.kind == onField {
		items = v.fieldItems()
	}
	v.openMenu(image.Rectangle{Min: at, Max: at}, items)
	v.menu.opener = on
}

// fieldItems do what their keys do.
func (v *View) fieldItems() []menuItem {
	f := v.page().field
	item := func(label string, letter key.Name, shift key.Modifiers, enabled bool) menuItem {
		press := func(gtx layout.Context) { v.tabKey(gtx, key.Event{Name: letter, Modifiers: key.ModShortcut | shift}) }
		return menuItem{label: label, key: shortcutName(choose(shift != 0, "Shift ", "") + string(letter)), act: choose(enabled, press, nil)}
	}
	return []menuItem{
		item("Cut", "X", 0, f.hasSelection()),
		item("Copy", "C", 0, f.hasSelection()),
		item("Paste", "V", 0, true),
		item("Select all", "A", 0, f.Len() > 0),
		item("Undo", "Z", 0, f.CanUndo()),
		item("Redo", "Z", key.ModShift, f.CanRedo()),
	}
}

func (v *View) messageItems(on target) []menuItem {
	p := v.page()
	copySelected := func(gtx layout.Context) { copyText(gtx, p.sheet.textOf(p.selection)) }
	items := []menuItem{{label: "Copy", key: shortcutName("C"), act: choose(p.selection.from != p.selection.to, copySelected, nil)}}
	if on.kind == onLink {
		items = append(items, menuItem{label: "Copy link", act: func(gtx layout.Context) { copyText(gtx, on.url) }})
	}
	items = append(items, menuItem{label: "Copy whole message", act: v.copyMessage})
	if p.tab.TakesText() {
		items = append(items, menuItem{label: "Paste into reply", key: shortcutName("V"), act: v.pasteIfHeard})
	}
	return items
}

func (v *View) copyMessage(gtx layout.Context) {
	p := v.page()
	copyText(gtx, p.tab.Readable().Body())
	p.copied = true
}

func (v *View) pasteIfHeard(gtx layout.Context) {
	if v.model.AdmitKey(gtx.Now) {
		v.askToPaste(gtx, v.ReadClipboard)
	}
}

// middleClick pastes what is selected anywhere on the desktop, where it is clicked.
func (v *View) middleClick(gtx layout.Context, at image.Point) {
	if t := v.mouse.targetAt(at); v.ReadPrimary != nil && t.kind == onField && t.tab == v.model.Active() {
		v.enterField(gtx)
		v.field().place(at, false)
		v.askToPaste(gtx, v.ReadPrimary)
	}
}

// primary is the selection that was last offered for a middle click.
type primary struct {
	page    *page
	field   key.Range
	message selection
}

// offerSelection lets a middle click, here or in another window, paste what has been selected.
func (v *View) offerSelection() {
	if v.OfferPrimary == nil || v.model.Active() == nil || v.mouse.pressed != (target{}) {
		return
	}
	p, was := v.page(), v.primary
	v.primary = primary{p, p.field.selection(), p.selection}
	switch {
	case was.page != p: // coming back to a tab selects nothing
	case was.message != p.selection && p.selection.from != p.selection.to:
		v.OfferPrimary(p.sheet.textOf(p.selection))
	case was.field != v.primary.field && p.field.hasSelection():
		v.OfferPrimary(p.field.Selected())
	}
}
