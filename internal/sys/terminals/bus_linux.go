package terminals

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/google/uuid"
	"golang.org/x/sys/unix"

	"github.com/ring-mcp/ring-mcp/internal/sys/sessionbus"
)

func selectInKonsole(ctx context.Context, h host) error {
	window, err := h.number("KONSOLE_DBUS_WINDOW", "/Windows/")
	if err != nil {
		return err
	}
	session, err := h.number("KONSOLE_DBUS_SESSION", "/Sessions/")
	if err != nil {
		return err
	}
	return h.onBus(ctx, "KONSOLE_DBUS_SERVICE", fmt.Sprint("/Windows/", window), func(konsole dbus.BusObject) error {
		if err := konsole.Call("org.kde.konsole.Window.setCurrentSession", dbus.FlagNoAutoStart, int32(session)).Err; err != nil {
			return fmt.Errorf("Konsole refused to pick the tab (%w)", err) //nolint:staticcheck // a name
		}
		var current int32
		if konsole.Call("org.kde.konsole.Window.currentSession", dbus.FlagNoAutoStart).Store(&current) == nil && current != int32(session) {
			return errors.New("its tab has moved to another of Konsole's windows")
		}
		return nil
	})
}

// selectInGnomeTerminal does as GNOME Shell does for a tab that was found by searching.
func selectInGnomeTerminal(ctx context.Context, h host) error {
	screen := strings.TrimPrefix(h.variable("GNOME_TERMINAL_SCREEN"), "/org/gnome/Terminal/screen/")
	id, err := uuid.Parse(strings.ReplaceAll(screen, "_", "-"))
	if err != nil {
		return h.tabUnknown()
	}
	return h.onBus(ctx, "GNOME_TERMINAL_SERVICE", "/org/gnome/Terminal/SearchProvider", func(search dbus.BusObject) error {
		if search.Call("org.gnome.Shell.SearchProvider2.ActivateResult", dbus.FlagNoAutoStart, id.String(), []string{}, eventTime()).Err != nil {
			return errors.New("GNOME Terminal lets Ring pick a tab only while its setting shell-integration-enabled is on. Turn that on with gsettings in org.gnome.Terminal.Legacy.Settings, and restart it")
		}
		return nil
	})
}

// eventTime is now, as Xorg and Mutter count it. A window that asks for the focus with an older time is refused.
func eventTime() uint32 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
	return uint32(time.Duration(now.Nano()).Milliseconds())
}

// onBus gives act an object of the service that a variable names, if that service is the host itself.
func (h host) onBus(ctx context.Context, variable, path string, act func(dbus.BusObject) error) error {
	ctx, cancel := context.WithTimeout(ctx, replyLimit)
	defer cancel() // which closes the connection
	bus, err := sessionbus.Connect(ctx)
	service := h.variable(variable)
	var owner uint32
	if err == nil {
		err = bus.BusObject().Call("org.freedesktop.DBus.GetConnectionUnixProcessID", 0, service).Store(&owner)
	}
	if err != nil || owner != uint32(h.ID) {
		return fmt.Errorf("%s is not on Ring's session bus, so its tab cannot be picked", h.title)
	}
	err = act(bus.Object(service, dbus.ObjectPath(path)))
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("%s does not answer", h.title)
	}
	return err
}
