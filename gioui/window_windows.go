package gioui

import (
	"gioui.org/app"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
)

func handle(e app.ViewEvent) desktop.Handle {
	view, _ := e.(app.Win32ViewEvent)
	return desktop.Handle{Window: view.HWND}
}
