package terminals

import (
	"context"
	"slices"
	"strconv"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// An Outlet is a terminal or an app that shows a session.
type Outlet struct {
	// Windows are those that may hold it. There are none if they cannot be seen, as over SSH.
	Windows []uint64
	// IsBare is set if it has one window, which shows nothing else.
	IsBare bool
	// IsRemote is set if it is reached over SSH.
	IsRemote bool
	// Devices are the terminals that its keys pass through, innermost first.
	Devices []string
}

// Whereabouts say where a session can be seen at one moment.
type Whereabouts struct {
	// Devices are those of the session itself, up to its multiplexer or its window.
	Devices []string
	// Outlets is empty if no terminal shows its pane.
	Outlets []Outlet
	// Switchers are the devices of tmux's clients, whose keys may change what they show.
	Switchers []string
	// InTmux is set if tmux has answered, and GetsFocusReports unless it keeps those from the pane.
	InTmux, GetsFocusReports bool
}

// Locate returns a function that finds a session's whereabouts anew. Under tmux, each call starts tmux once.
func Locate(ctx context.Context, ids *ring.TerminalIDs, windows func() func(pid int) []uint64) func() Whereabouts {
	l := running(ids)
	if len(l) == 0 || isSharedServer(l[len(l)-1]) {
		return func() Whereabouts { return Whereabouts{Outlets: []Outlet{{}}} }
	}
	own, h := outletOf(l, ids.Window, windows())
	direct := Whereabouts{Devices: own.Devices, Outlets: []Outlet{own}, GetsFocusReports: true}
	if h.title != "tmux" || len(own.Devices) == 0 { // without a terminal, it only happens to have been started in a pane
		return func() Whereabouts { return direct }
	}
	server, err := connectTmux(h)
	return func() Whereabouts {
		if err != nil {
			return direct
		}
		const pid, pane, tty, focusEvents = 0, 1, 2, 3
		rows, err := server.list(ctx, []string{"list-clients"}, "#{client_pid}", "#{pane_pid}", "#{client_tty}", "#{focus-events}")
		if err != nil {
			return direct
		}
		w := Whereabouts{Devices: own.Devices, InTmux: true, GetsFocusReports: len(own.Devices) > 1}
		for _, row := range rows {
			w.Switchers = append(w.Switchers, row[tty])
			if client, _ := strconv.Atoi(row[pid]); h.holds(row[pane]) {
				outlet, _ := outletOf(outside(process.ID(client)), ids.Window, windows())
				outlet.IsBare = outlet.IsBare && len(own.Devices) == 1
				w.Outlets = append(w.Outlets, outlet)
				w.GetsFocusReports = w.GetsFocusReports || row[focusEvents] != "0"
			}
		}
		return w
	}
}

// outletOf goes up to the first process that has windows or is known to be a terminal. typedIn had the keyboard at the last prompt.
func outletOf(l lineage, typedIn uint64, windowsOf func(pid int) []uint64) (o Outlet, h host) {
	for i, p := range l {
		if o.Windows = windowsOf(int(p.ID)); len(o.Windows) > 0 || l.isOutermost(i) {
			h = l.host(i)
			break
		}
		if device := p.ID.Terminal(); device != "" && !slices.Contains(o.Devices, device) {
			o.Devices = append(o.Devices, device)
		}
	}
	told, _ := strconv.ParseUint(h.variable("WINDOWID"), 10, 64)
	for _, known := range []uint64{told, typedIn} {
		if slices.Contains(o.Windows, known) {
			o.Windows = []uint64{known}
		}
	}
	// A second device is that of a program in between, such as an editor, which may show something else.
	o.IsBare = !isMac && len(o.Windows) == 1 && len(o.Devices) == 1 && slices.Contains([]string{"xterm", "st", "urxvt", "Alacritty"}, h.title)
	o.IsRemote = h.title == ssh
	return o, h
}
