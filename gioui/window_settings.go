package gioui

import (
	"github.com/ring-mcp/ring-mcp/internal/config"
)

// useSettings gives the view, the model and the bell what the file says.
func (s *Surface) useSettings(file config.File) {
	v := s.view
	if file.TextSize != v.UsualZoom {
		v.UsualZoom = file.TextSize
		v.Zoom = file.Zoom()
	}
	v.Zoomed = func(percent int) { _ = file.SetZoom(percent) } // if that fails, it lasts only for this window
	v.Mistakes = file.Mistakes
	s.SetVolume(file.Volume)
	s.settings = file.Choices
}

func (s *Surface) isDark(systemIsDark bool) bool {
	if s.settings.Theme == config.SystemTheme {
		return systemIsDark
	}
	return s.settings.Theme == config.DarkTheme
}
