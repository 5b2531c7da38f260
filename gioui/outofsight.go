package gioui

import (
	"image"
	"strings"
)

// drawOutOfSight says how much of a permission request, or of a report that may end in a
// question, is not in view. A scrollbar is too easily missed when blank lines look like the end.
func (m *message) drawOutOfSight(c *canvas, band image.Rectangle) {
	above, below := m.doc.LinesOutside(m.viewport.Sub(m.origin()))
	var parts []string
	if above.Lines > 0 {
		parts = append(parts, "↑ "+above.String()+" above")
	}
	if below.Lines > 0 {
		parts = append(parts, "↓ "+below.String()+" below")
	}
	ink, background := c.accentText, c.chosen
	if len(parts) == 0 {
		parts = append(parts, "All of it is in view")
		ink, background = c.muted, c.raised
	}
	label := c.label(strings.Join(parts, " · "), smallText.bold(), ink, band.Dx())
	c.fill(narrowed(band, -c.Dp(margin)), background)
	c.write(label, band.Min.X+(band.Dx()-label.Size.X)/2, band)
}
