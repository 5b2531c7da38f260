package sessionbus

import (
	"context"

	"github.com/godbus/dbus/v5"
)

// Connect never starts a bus, as the library would: nobody would be listening
// on a new one. The connection closes when ctx ends.
func Connect(ctx context.Context) (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if err := bus.Auth(nil); err != nil {
		return nil, err
	}
	return bus, bus.Hello()
}
