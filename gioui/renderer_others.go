//go:build !linux

package gioui

import (
	"image"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/window/scene"
)

// x11Renderer does nothing where Gio's window loads the graphics driver.
type x11Renderer struct{}

func (x11Renderer) attach(desktop.Handle)           {}
func (x11Renderer) release()                        {}
func (*window) drawOnX11(*scene.Scene, image.Point) {}
func noteCleanExit()                                {}

// CheckDriver has nothing to add to Desktop.CheckGraphics.
func CheckDriver(desktop.Monitor) error { return nil }
