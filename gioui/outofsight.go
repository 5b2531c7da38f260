package gioui

import (
	"image"
	"strings"
)

// drawOutOfSight says how much of a permission request is not in view. A
// scrollbar is too easily missed when blank lines look like the end.
func (v *View) drawOutOfSight(p *page, band image.Rectangle) {
	above, below := p.doc.LinesOutside(p.viewport.Sub(p.origin()))
	var parts []string
	if above.Lines > 0 {
		parts = append(parts, "↑ "+above.String()+" above")
	}
	if below.Lines > 0 {
		parts = append(parts, "↓ "+below.String()+" below")
	}
	ink, background := v.accentText, v.chosen
	if len(parts) == 0 {
		parts = append(parts, "The whole request is in view")
		ink, background = v.muted, v.raised
	}
	label := v.label(strings.Join(parts, " · "), smallText.bold(), ink, band.Dx())
	v.fill(narrowed(band, -v.Dp(margin)), background)
	v.write(label, band.Min.X+(band.Dx()-label.Size.X)/2, band)
}
