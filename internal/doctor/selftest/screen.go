package selftest

import (
	"cmp"
	"runtime"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// ask calls a method of the probe's Desktop. Its own errors stay in the reply.
func (r *rig) ask(request probe.Request) (reply probe.Reply) {
	request.PID = r.window()
	r.probe.send(request)
	if !r.probe.receive(&reply, patience) {
		r.probe.hangUp() // a late reply would be taken for the next one's
		end(failed, "the probe does not reply")
	}
	return reply
}

func (r *rig) look() probe.View {
	view := r.ask(probe.Request{Method: "Look"}).View
	if view.Keys > r.backdrop.Keys {
		end(stopped, "a key was pressed")
	}
	return view
}

func (r *rig) isShortcutHeld() bool {
	return r.ask(probe.Request{Method: "IsShortcutHeld"}).IsShortcutHeld
}

func (r *rig) isOnScreen() (missing string) {
	v := r.look()
	return cmp.Or(unless(v.IsOpen, "it is not on this desktop"), unless(v.IsOnScreen, "part of it is off the screen"))
}

func checkDisplay(r *rig) string {
	out, err := r.run(launch.WindowPath, "--check")
	states := map[string]string{}
	for line := range strings.Lines(out) {
		device, state, _ := strings.Cut(strings.TrimSpace(line), ": ")
		states[device] = state
	}
	r.audio = states["audio"]
	switch state := states["display"]; {
	case state == "":
		must(err)
		end(failed, "ring-mcp-ui said nothing of it")
	case strings.HasPrefix(state, "there is no display"):
		end(skipped, "there is no display")
	case state != "ok":
		end(failed, "%s", state)
	}
	r.probe = r.start("the probe", launch.WindowPath, "--"+probe.Flag)
	r.desktop = r.ask(probe.Request{Method: "Describe"}).Description
	return "it can be reached"
}

func checkFullscreen(r *rig) string {
	if r.desktop.Limit != "" {
		end(skipped, "%s", r.desktop.Limit)
	}
	r.wasShortcutHeld = r.isShortcutHeld()
	problem := r.ask(probe.Request{Method: "OpenBackdrop"}).Error
	require(problem == "", "%s", problem)
	r.await(func() string {
		v := r.look()
		r.backdrop.Losses = v.Losses
		return cmp.Or(
			unless(v.IsFullscreen, "the test's own window did not become fullscreen. Is the screen locked?"),
			unless(v.Keyboard == probe.Backdrop, "the test's own window did not get the keyboard, which %s has. Is the screen locked?", v.Keyboard),
		)
	})
	r.hasBackdrop = true
	return "a window of another process fills the screen and has the keyboard"
}

func checkWindow(r *rig) string {
	r.ring(options...)
	if !r.hasBackdrop {
		return "it reports that it has drawn the ring; the screen was not looked at"
	}
	r.await(r.isOnScreen)
	return "it opens for a ring, wholly on screen"
}

func checkOnTop(r *rig) string {
	r.await(func() string {
		v := r.look()
		return cmp.Or(
			unless(v.IsFullscreen, "the other window is no longer fullscreen"),
			unless(v.IsOnTop, "it is not kept above the fullscreen window"),
		)
	})
	return "it is above the fullscreen window"
}

func checkDrawn(r *rig) string {
	r.await(func() string {
		v := r.look()
		return unless(v.IsOnTop && !v.IsBlank, "it is blank")
	})
	if runtime.GOOS == "darwin" {
		return "it reports a frame and is opaque; macOS does not let its pixels be read"
	}
	return "its pixels show a picture"
}

func checkBell(r *rig) string {
	if r.audio != "ok" {
		end(skipped, "%s", ring.Shorten(cmp.Or(r.audio, "no audio device answered"), 120))
	}
	r.await(func() string {
		return unless(probe.BellWasTaken(r.dir), "an audio device opens, but it has not taken the chime")
	})
	return "the audio device took the chime"
}

// checkShortcut comes after `show`, by when the window has tried to hold it.
func checkShortcut(r *rig) string {
	if r.wasShortcutHeld {
		end(skipped, "another program holds it, perhaps your own Ring")
	}
	r.await(func() string { return unless(r.isShortcutHeld(), "Ring does not hold the global shortcut") })
	return "Ring holds the global shortcut"
}

func checkPaste(r *rig) string {
	if problem := r.ask(probe.Request{Method: "BorrowClipboard", Text: exotic}).Error; problem != "" {
		end(skipped, "%s", problem)
	}
	hasArrived := false
	defer func() {
		if !hasArrived {
			r.draft = r.savedDraft() // so that the next check does not fail for this too
		}
		problem := r.ask(probe.Request{Method: "ReturnClipboard"}).Error
		require(problem == "", "your clipboard could not be put back: %s", problem)
	}()
	r.press(probe.Ring, probe.Paste)
	r.draft.Text += exotic
	r.awaitDraft()
	hasArrived = true
	if runtime.GOOS == "linux" {
		return "it arrives whole; ring-mcp-ui holds what you had copied, until you copy again"
	}
	return "it arrives whole, and your clipboard is back"
}
