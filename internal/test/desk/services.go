//go:build linux

package desk

import (
	"os"
	"strings"
)

// StartBus starts the desk's session bus.
func (d *Desk) StartBus() {
	d.T.Helper()
	// Unlike the machine's own configuration, this one starts no service on demand.
	config := `<busconfig><type>session</type><listen>unix:path=` + d.Root + `/run/bus</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`
	Must(d.T, os.WriteFile(d.Root+"/bus.conf", []byte(config), 0o600))
	bus := d.Start(d.Command("dbus-daemon", "--config-file="+d.Root+"/bus.conf", "--print-address"))
	d.Await("the bus", func() bool { return bus.Out.String() != "" })
}

// StartNotifications starts the bus and dunst, which prints what it shows.
func (d *Desk) StartNotifications() *Process {
	d.T.Helper()
	d.StartBus()
	dunst := d.Start(d.Command("stdbuf", "-oL", "dunst", "-print"))
	d.Await("dunst", func() bool {
		owned, _ := d.Command("dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/",
			"org.freedesktop.DBus.NameHasOwner", "string:org.freedesktop.Notifications").Output()
		return strings.Contains(string(owned), "true")
	})
	return dunst
}

// StartSpeakers starts PulseAudio. What it plays can be recorded from the
// device speakers.monitor.
func (d *Desk) StartSpeakers() *Process {
	d.T.Helper()
	// A sink that rewinds would hide the start of a sound from its monitor.
	server := d.Start(d.Command("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm",
		"--load=module-null-sink sink_name=speakers norewinds=1", "--load=module-native-protocol-unix"))
	d.Await("PulseAudio", func() bool { return d.Command("pactl", "info").Run() == nil })
	return server
}
