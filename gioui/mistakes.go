package gioui

import (
	"fmt"
	"image"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

func (v *View) mistakesHeight() int {
	if len(v.Mistakes) == 0 {
		return 0
	}
	return v.Dp(mistakesHeight)
}

// drawMistakes lies in the window's own bars, so that it is not taken for a part of the ring.
func (v *View) drawMistakes(band image.Rectangle) {
	if len(v.Mistakes) == 0 {
		return
	}
	v.fill(band, v.problemFill)
	band = narrowed(band, v.Dp(margin))
	cutTop(&band, v.Dp(smallGap))
	cutBottom(&band, v.Dp(smallGap))
	row := cutTop(&band, band.Dy()/2)
	count := "a mistake"
	if len(v.Mistakes) > 1 {
		count = fmt.Sprint(len(v.Mistakes), " mistakes")
	}
	row.Min.X = v.write(v.label(config.FileName+" has "+count, smallText.bold(), v.problem, row.Dx()), row.Min.X, row) + v.Dp(gap)
	if hint := v.label("See ring-mcp config", smallText, v.problem, unbounded); hint.Size.X <= row.Dx() {
		v.write(hint, row.Max.X-hint.Size.X, row)
	}
	v.write(v.label(v.Mistakes[0], smallText, v.text, band.Dx()), band.Min.X, band)
}
