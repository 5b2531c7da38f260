package gioui

import (
	"image"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/window/document"
)

// middleClick pastes what is selected anywhere on the desktop, where it is clicked.
func (v *View) middleClick(gtx layout.Context, at image.Point) {
	if t := v.mouse.targetAt(at); v.ReadPrimary != nil && t.kind == onField && t.tab == v.model.Active() && v.admitsClick(t) {
		v.enterField(gtx)
		v.field().placeCaret(at, false)
		v.askToPaste(gtx, v.ReadPrimary)
	}
}

// offeredSelection is what was last offered for a middle click.
type offeredSelection struct {
	page    *page
	field   key.Range
	message document.Selection
}

// offerSelection lets a middle click, here or in another window, paste what has been selected.
func (v *View) offerSelection() {
	if v.OfferPrimary == nil || v.model.Active() == nil || v.mouse.pressed != (target{}) {
		return
	}
	p := v.page()
	was := v.offered
	v.offered = offeredSelection{p, p.field.selection(), p.selection}
	switch {
	case was.page != p: // coming back to a tab selects nothing
	case was.message != p.selection && !p.selection.IsEmpty():
		v.OfferPrimary(p.selectedText())
	case was.field != v.offered.field && p.field.hasSelection():
		v.OfferPrimary(p.field.Selected())
	}
}
