//go:build linux

package desk

import (
	"os"
	"slices"
	"strings"
	"time"
)

// guardTime is a little longer than the window ignores Enter and Esc.
const guardTime = 550 * time.Millisecond

// StartDisplay starts Xvfb on a free display and points the desk at it.
func (d *Desk) StartDisplay(args ...string) *Process {
	d.T.Helper()
	xvfb := d.Start(d.Command("Xvfb", append([]string{"-displayfd", "1", "-nolisten", "tcp", "-noreset"}, args...)...))
	d.Await("Xvfb", func() bool { return strings.HasSuffix(xvfb.Out.String(), "\n") || xvfb.Exited() })
	if xvfb.Exited() {
		d.T.Fatalf("Xvfb ended: %s", &xvfb.Err)
	}
	d.Setenv("DISPLAY=:" + strings.TrimSpace(xvfb.Out.String()))
	return xvfb
}

// StartWindowManager starts Openbox and waits until it manages windows.
func (d *Desk) StartWindowManager() *Process {
	d.T.Helper()
	ready := d.Root + "/openbox-ready"
	_ = os.Remove(ready)
	openbox := d.Start(d.Command("openbox", "--sm-disable", "--startup", "touch "+ready))
	d.awaitFile(ready)
	return openbox
}

// StartI3 starts the tiling manager i3 with its default behaviour and one key that does nothing, and waits
// until it manages windows.
func (d *Desk) StartI3() {
	d.T.Helper()
	config, ready := d.Root+"/i3-config", d.Root+"/i3-ready"
	Must(d.T, os.WriteFile(config, []byte("# i3 config file (v4)\nbindsym Mod4+F1 nop\nexec --no-startup-id touch "+ready+"\n"), 0o600))
	d.Start(d.Command("i3", "-c", config))
	d.awaitFile(ready)
}

// StartMetacity starts the manager that Mutter grew from, and waits until it manages windows.
func (d *Desk) StartMetacity() {
	d.T.Helper()
	d.Start(d.Command("env", "GSETTINGS_BACKEND=memory", "NO_AT_BRIDGE=1", "metacity", "--sm-disable", "--compositor=none"))
	d.Await("Metacity", func() bool { return d.Command("wmctrl", "-d").Run() == nil })
}

func (d *Desk) awaitFile(path string) {
	d.T.Helper()
	d.Await(path, func() bool {
		_, err := os.Stat(path)
		return err == nil
	})
}

// Windows returns the ids of Ring's visible windows.
func (d *Desk) Windows() []string {
	out, _ := d.Command("xdotool", "search", "--onlyvisible", "--class", "^ring-mcp$").Output() // it fails if there is none
	// It meets a window twice if that gets its frame during the search.
	return slices.Compact(slices.Sorted(strings.FieldsSeq(string(out))))
}

// Window waits for Ring's one window and returns its id.
func (d *Desk) Window() string {
	d.T.Helper()
	var ids []string
	d.Await("one Ring window", func() bool {
		ids = d.Windows()
		return len(ids) == 1
	})
	return ids[0]
}

// Renderer waits until the window has settled on one. It returns "gio", or "software" and why.
func (d *Desk) Renderer() (name string) {
	d.T.Helper()
	d.Await("the window to name its renderer", func() bool {
		property, _ := d.Command("xprop", "-id", d.Window(), "_RING_RENDERER").Output()
		_, name, _ = strings.Cut(string(property), " = ")
		return name != ""
	})
	return strings.Trim(name, "\"\n")
}

// AwaitReady waits until Gio renders the window and it has n tabs, and then is AwaitKeyboard.
// Software will do only where Ring chooses it: after a window was killed, and through a network.
func (d *Desk) AwaitReady(n int) {
	d.T.Helper()
	d.AwaitTabs(n)
	if name := d.Renderer(); name != "gio" && !strings.Contains(name, "crashed") && !strings.Contains(name, "network") {
		d.T.Fatalf("the window's renderer is %s", name)
	}
	d.AwaitKeyboard()
}

// AwaitKeyboard turns to the window, and waits until it takes keys, whatever renders it.
func (d *Desk) AwaitKeyboard() {
	d.T.Helper()
	d.Await("the window to take the keyboard", func() bool {
		return d.Command("ring-mcp", "show").Run() == nil && slices.Equal(d.Windows(), []string{d.FocusedWindow()})
	})
	d.PassGuard()
}

// FocusedWindow is the id of the window that has the keyboard.
func (d *Desk) FocusedWindow() string {
	focused, _ := d.Command("xdotool", "getwindowfocus").Output() // it fails while the focus moves
	return strings.TrimSpace(string(focused))
}

// PassGuard lets the typing guard run out. Nothing but time ends it.
func (d *Desk) PassGuard() { time.Sleep(guardTime) }

// Key presses keys by their xdotool names, such as "Return" or "ctrl+m".
func (d *Desk) Key(keys ...string) {
	d.T.Helper()
	d.Run("xdotool", append([]string{"key"}, keys...)...)
}

// Type types text.
func (d *Desk) Type(text string) {
	d.T.Helper()
	d.Run("xdotool", "type", "--", text)
}

// Answer waits for a lone tab, types text into it and presses Enter.
func (d *Desk) Answer(text string) {
	d.T.Helper()
	d.AwaitReady(1)
	d.Type(text)
	d.Key("Return")
}
