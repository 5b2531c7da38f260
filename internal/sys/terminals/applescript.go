package terminals

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// consentLimit leaves time to answer macOS, which asks before one app first controls another.
const consentLimit = time.Minute

// Each script gets a tty as its argument, and prints "found" if it has shown that tab.
const (
	iTermScript = `on run argv
	tell application id "com.googlecode.iterm2"
		repeat with w in windows
			repeat with t in tabs of w
				repeat with s in sessions of t
					if tty of s is item 1 of argv then
						select s
						select t
						select w
						activate
						return "found"
					end if
				end repeat
			end repeat
		end repeat
	end tell
end run`

	// Terminal lists windows that have no tabs to ask for, such as its settings.
	terminalScript = `on run argv
	tell application id "com.apple.Terminal"
		repeat with w in windows
			set ttys to {}
			try
				set ttys to tty of tabs of w
			end try
			repeat with n from 1 to count of ttys
				if item n of ttys is item 1 of argv then
					set selected of tab n of w to true
					set miniaturized of w to false
					set frontmost of w to true
					activate
					return "found"
				end if
			end repeat
		end repeat
	end tell
end run`
)

func selectByScript(script string) func(context.Context, host) error {
	return func(ctx context.Context, h host) error {
		out, err := command{path: "/usr/bin/osascript"}.runWithin(ctx, consentLimit, "-e", script, h.tty())
		const notPermitted = "(-1743)"
		switch {
		case err != nil && strings.Contains(err.Error(), notPermitted):
			return fmt.Errorf("macOS lets Ring pick a tab of %s only with consent: see System Settings, Privacy & Security, Automation", h.title)
		case err == nil && strings.TrimSpace(out) != "found":
			return h.tabUnknown()
		}
		return err
	}
}

// tty is that of the tab. A program further in may have made one of its own, and the host may have the one that it was started from.
func (h host) tty() string {
	for _, p := range slices.Backward(h.inside) {
		if p.TTY != "" && p.TTY != h.TTY {
			return p.TTY
		}
	}
	return "none"
}
