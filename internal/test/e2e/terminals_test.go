//go:build linux && terminals

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// These need kitty, konsole and gnome-terminal, which are too large for every run.

// expectKeysToReach goes to the terminal and types there. The agent's tab is the only one that keeps what it reads.
func expectKeysToReach(d *desk.Desk, name string) {
	d.T.Helper()
	ringFrom(d, "one")
	if list := d.Run("ring-mcp", "list"); !strings.Contains(list, name) {
		d.T.Errorf("the list does not name %s: %s", name, list)
	}
	window := d.Window()
	pressGo(d)
	d.Await("the window to go below", func() bool { return !isAbove(d, window) })
	d.Await("the keys to reach the agent's tab", func() bool {
		d.Key("x", "Return")
		typed, _ := os.ReadFile(d.Root + "/typed")
		return len(typed) > 0
	})
}

// listeningAgent is agentScript in a tab that records its input.
func listeningAgent(d *desk.Desk) []string {
	return []string{"sh", "-c", agentScript(d, "one") + " </dev/null & cat >" + d.Root + "/typed"}
}

func awaitWindows(d *desk.Desk, n int) {
	d.T.Helper()
	d.Await(fmt.Sprint(n, " windows"), func() bool {
		listed, _ := d.Command("wmctrl", "-l").Output() // it fails while a window comes
		_, err := os.Stat(d.Root + "/one.started")
		return strings.Count(string(listed), "\n") == n && err == nil
	})
}

func TestKitty(t *testing.T) {
	for _, socket := range []string{"unix:@ring-test-" + fmt.Sprint(os.Getpid()), "unix:ROOT/kitty", ""} {
		t.Run(socket, func(t *testing.T) {
			d := desk.New(t)
			agent := listeningAgent(d)
			session := fmt.Sprintf("launch sh -c '%s'\n", agent[2])
			args := []string{"-o", "linux_display_server=x11", "--session", d.Root + "/session"}
			if socket != "" {
				session += "new_tab\nlaunch cat\nfocus\n"
				args = append(args, "-o", "allow_remote_control=socket-only", "--listen-on", strings.Replace(socket, "ROOT", d.Root, 1))
			}
			desk.Must(t, os.WriteFile(d.Root+"/session", []byte(session+"new_os_window\nlaunch cat\n"), 0o600))
			d.Start(d.Command("kitty", args...))
			awaitWindows(d, 2)
			expectKeysToReach(d, "kitty")
		})
	}
}

func TestKonsole(t *testing.T) {
	d := desk.New(t)
	d.StartBus()
	konsole := d.Start(d.Command("konsole", append([]string{"--nofork", "-e"}, listeningAgent(d)...)...))
	awaitWindows(d, 1)
	d.Run("dbus-send", "--session", "--print-reply", fmt.Sprint("--dest=org.kde.konsole-", konsole.Process.Pid), "/Windows/1", "org.kde.konsole.Window.newSession")
	d.Key("ctrl+shift+n")
	awaitWindows(d, 2)
	expectKeysToReach(d, "Konsole")
}

func TestGnomeTerminal(t *testing.T) {
	d := desk.New(t)
	d.StartBus()
	d.Setenv("GSETTINGS_BACKEND=keyfile", "XDG_CONFIG_HOME="+d.Home+"/.config")
	d.Run("gsettings", "set", "org.gnome.Terminal.Legacy.Settings", "shell-integration-enabled", "true")
	d.Start(d.Command("/usr/libexec/gnome-terminal-server"))
	d.Run("gdbus", "wait", "--session", "org.gnome.Terminal")
	d.Run("gnome-terminal", "--window", "-e", fmt.Sprintf("sh -c '%s'", listeningAgent(d)[2]), "--tab", "--active", "-e", "cat")
	awaitWindows(d, 1)
	d.Run("gnome-terminal", "--window", "--", "cat")
	awaitWindows(d, 2)
	expectKeysToReach(d, "GNOME Terminal")
}
