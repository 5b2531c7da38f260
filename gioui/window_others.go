//go:build !linux

package gioui

import "github.com/ring-mcp/ring-mcp/internal/sys/desktop"

// windowKeys does nothing where Gio reads the keys.
type windowKeys struct{}

func (windowKeys) open(func())           {}
func (windowKeys) attach(desktop.Handle) {}
func (windowKeys) close()                {}
func (windowKeys) keyboard() Keyboard    { return nil }
