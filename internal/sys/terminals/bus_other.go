//go:build !linux

package terminals

import "context"

// Only Linux has a session bus.

func selectInKonsole(_ context.Context, h host) error       { return h.tabUnknown() }
func selectInGnomeTerminal(_ context.Context, h host) error { return h.tabUnknown() }
