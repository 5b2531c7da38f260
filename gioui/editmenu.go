package gioui

import (
	"image"
	"strings"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/window/document"
)

// rightClick opens the menu of the field or of the message. It keeps a selection, so that the menu can act on it.
func (v *View) rightClick(gtx layout.Context, at image.Point) {
	p := v.page()
	t := v.mouse.targetAt(at)
	switch {
	case t.tab != p.tab || !v.admitsClick(t):
	case t.kind == onField:
		v.enterField(gtx)
		if !p.field.hasSelection() {
			v.field().placeCaret(at, false)
		}
		v.openEditMenu(at, t)
	case t.kind == onText || t.kind == onLink || t.kind == onPage:
		v.openEditMenu(at, t)
	}
}

func (v *View) enterField(gtx layout.Context) {
	p := v.page()
	p.selection = document.Selection{}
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
	item := func(label, keys string, enabled bool) menuItem {
		letter, hasShift := strings.CutPrefix(keys, "Shift ")
		e := chord{key.Name(letter), key.ModShortcut}
		if hasShift {
			e.modifiers |= key.ModShift
		}
		return menuItem{label: label, key: shortcutName(keys), isDisabled: !enabled, act: func(gtx layout.Context) { v.tabKey(gtx, e) }}
	}
	return []menuItem{
		item("Cut", "X", f.hasSelection()),
		item("Copy", "C", f.hasSelection()),
		item("Paste", "V", true),
		item("Select all", "A", f.Len() > 0),
		item("Undo", "Z", f.CanUndo()),
		item("Redo", "Shift Z", f.CanRedo()),
	}
}

func (v *View) messageItems(on target) []menuItem {
	p := v.page()
	copySelected := func(gtx layout.Context) { copyText(gtx, p.selectedText()) }
	items := []menuItem{{label: "Copy", key: shortcutName("C"), isDisabled: p.selection.IsEmpty(), act: copySelected}}
	if on.kind == onLink {
		items = append(items, menuItem{label: "Copy link", act: func(gtx layout.Context) { copyText(gtx, on.url) }})
	}
	items = append(items, menuItem{label: "Copy whole message", act: v.copyMessage})
	if p.tab.TakesText() {
		items = append(items, menuItem{label: "Paste into reply", key: shortcutName("V"), act: v.pasteIntoReply})
	}
	return items
}

func (v *View) copyMessage(gtx layout.Context) {
	p := v.page()
	copyText(gtx, p.tab.Readable().Body())
	p.copied = true
}

// copyDraft leaves the tab open, since on X11 the copy may end with the window.
func (v *View) copyDraft(gtx layout.Context) {
	p := v.page()
	p.copiedDraft = p.tab.Draft().FullText()
	copyText(gtx, p.copiedDraft)
}

func (v *View) pasteIntoReply(gtx layout.Context) { v.askToPaste(gtx, v.ReadClipboard) }
