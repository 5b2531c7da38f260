package desktop

import (
	"context"
	"os"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"

	"github.com/ring-mcp/ring-mcp/internal/sys/sessionbus"
)

var sessionBus = sync.OnceValues(func() (*dbus.Conn, error) { return sessionbus.Connect(context.Background()) })

// WatchDark reports whether the system prefers dark windows, at first and on
// each change. It reports nothing where there is no such setting. It blocks.
func WatchDark(report func(dark bool)) {
	if theme := os.Getenv("GTK_THEME"); theme != "" {
		report(strings.Contains(strings.ToLower(theme), "dark"))
		return
	}
	const (
		settings   = "org.freedesktop.portal.Settings"
		group, key = "org.freedesktop.appearance", "color-scheme"
		preferDark = 1
	)
	bus, err := sessionBus()
	if err != nil {
		return
	}
	changes := make(chan *dbus.Signal, 1)
	bus.Signal(changes)
	// If this fails, the first reading still holds.
	_ = bus.AddMatchSignal(dbus.WithMatchInterface(settings), dbus.WithMatchArg(0, group), dbus.WithMatchArg(1, key))
	portal := bus.Object("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop")
	for open := true; open; _, open = <-changes {
		var scheme uint32
		if portal.Call(settings+".Read", dbus.FlagNoAutoStart, group, key).Store(&scheme) == nil {
			report(scheme == preferDark)
		}
	}
}
