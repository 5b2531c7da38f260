package terminals

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

func selectInWezTerm(ctx context.Context, h host) error {
	id, err := h.number("WEZTERM_PANE", "")
	if err != nil {
		return err
	}
	wezterm, err := h.command("wezterm")
	if err != nil {
		return err
	}
	wezterm.env = []string{"WEZTERM_UNIX_SOCKET=" + filepath.Join(wezTermFolder(), fmt.Sprint("gui-sock-", h.ID))}
	_, err = wezterm.run(ctx, "cli", "--no-auto-start", "activate-pane", "--pane-id", fmt.Sprint(id))
	return err
}

// wezTermFolder is where each of WezTerm's processes has a socket.
func wezTermFolder() string {
	if dir := os.Getenv("XDG_RUNTIME_DIR"); runtime.GOOS == "linux" && dir != "" {
		return filepath.Join(dir, "wezterm")
	}
	home, _ := os.UserHomeDir() // without one, the socket is not found
	return filepath.Join(home, ".local", "share", "wezterm")
}
