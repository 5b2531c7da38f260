package gioui

import (
	"gioui.org/app"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
)

func handle(e app.ViewEvent) desktop.Handle {
	view, _ := e.(app.AppKitViewEvent)
	return desktop.Handle{Window: view.View}
}
