package gioui

import (
	"fmt"
	"image"
	"slices"

	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

const mistakesHeight unit.Dp = 50

// useSettings gives the view, the model and the bell what the file says.
func (s *Surface) useSettings(file config.File) {
	v := s.view
	if file.TextSize != v.UsualZoom {
		v.UsualZoom = file.TextSize
		v.Zoom = file.Zoom()
	}
	v.Zoomed = func(percent int) { _ = file.SetZoom(percent) } // else it lasts for this window
	if !slices.Equal(v.Mistakes, file.Mistakes) {
		v.sizing.buttonsMoved = v.ops != nil
		v.Mistakes = file.Mistakes
	}
	s.SetVolume(file.Volume)
	s.settings = file.Choices
}

func (s *Surface) isDark(systemIsDark bool) bool {
	if s.settings.Theme == config.SystemTheme {
		return systemIsDark
	}
	return s.settings.Theme == config.DarkTheme
}

func (v *View) mistakesHeight() int { return choose(len(v.Mistakes) > 0, v.Dp(mistakesHeight), 0) }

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
	count := choose(len(v.Mistakes) == 1, "a mistake", fmt.Sprint(len(v.Mistakes), " mistakes"))
	row.Min.X = v.write(v.label(config.FileName+" has "+count, smallText.bold(), v.problem, row.Dx()), row.Min.X, row) + v.Dp(gap)
	if hint := v.label("See ring-mcp config", smallText, v.problem, unbounded); hint.Size.X <= row.Dx() {
		v.write(hint, row.Max.X-hint.Size.X, row)
	}
	v.write(v.label(v.Mistakes[0], smallText, v.text, band.Dx()), band.Min.X, band)
}
