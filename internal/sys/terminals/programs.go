package terminals

import (
	"context"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// A program is a terminal, an editor or a multiplexer. One that is not listed
// has no title, and is still reached if it has a window.
type program struct {
	title string
	// selectTab is nil where there are no tabs, or no way to pick one.
	selectTab func(context.Context, host) error
	// raises means that selectTab also asks for the tab's window to come forward.
	raises bool
	// findPane is set for a multiplexer, whose windows are those of its clients.
	findPane func(context.Context, host) (pane, error)
}

// A pane is where the asker runs in a multiplexer.
type pane interface {
	// name is what the multiplexer shows for it.
	name() string
	// clients lists the processes that could show it, the best first. With none, the error says how to attach one.
	clients(context.Context) ([]process.ID, error)
	show(ctx context.Context, client process.ID) error
}

func programOf(p process.Status) program {
	switch name := p.Name; {
	case name == "tmux" || name == "tmux: server":
		return program{title: "tmux", findPane: findTmuxPane}
	case name == "zellij":
		return program{title: "zellij", findPane: findZellijPane}
	case name == "kitty":
		return program{title: "kitty", selectTab: selectInKitty, raises: true}
	case name == "wezterm-gui":
		return program{title: "WezTerm", selectTab: selectInWezTerm}
	case name == "konsole":
		return program{title: "Konsole", selectTab: selectInKonsole}
	case strings.HasPrefix(name, "gnome-terminal-"):
		return program{title: "GNOME Terminal", selectTab: selectInGnomeTerminal, raises: true}
	case name == "iterm2" || strings.HasPrefix(name, "itermserver"):
		return program{title: "iTerm2", selectTab: selectByScript(iTermScript), raises: true}
	case name == "terminal" && isMac:
		return program{title: "Terminal", selectTab: selectByScript(terminalScript), raises: true}
	}
	// On macOS an editor's terminals belong to a helper, as in "Code Helper".
	name, _, _ := strings.Cut(p.Name, " helper")
	return program{title: titles[name]}
}

const ssh = "SSH"

var titles = map[string]string{
	"alacritty": "Alacritty", "foot": "foot", "ghostty": "Ghostty", "kgx": "Console", "ptyxis": "Ptyxis", "st": "st",
	"terminator": "Terminator", "tilix": "Tilix", "urxvt": "urxvt", "xfce4-terminal": "Xfce Terminal", "xterm": "xterm",
	"windowsterminal": "Windows Terminal",
	"code":            "VS Code", "codium": "VSCodium", "cursor": "Cursor", "windsurf": "Windsurf", "zed": "Zed", "zed-editor": "Zed",
	"sshd": ssh, "sshd-session": ssh,
}
