package gioui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"gioui.org/app"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/sound"
)

// ErrWindowLost means that a window worked and then failed, so that another try
// may succeed. Any other error from Serve means that none could be shown.
var ErrWindowLost = errors.New("the window was lost")

// A Surface shows a daemon's rings in a window.
type Surface struct {
	Desktop desktop.Desktop
	Daemon  *surface.Client
	// SetBell and SetVolume must not block.
	SetBell   func(sound.Chime)
	SetVolume func(percent int)
	// OpenAttachment is that of ipc.Spool.
	OpenAttachment func(id string, index int) (*os.File, error)

	settings config.Choices
	model    *tabs.Model
	view     *View
	window   *window // nil while none is open
	summoned bool    // and the window has yet to take the keyboard
	bell     bell

	terminals terminalState
}

// Main runs program and exits with its result. Some systems need the main
// goroutine for their windows, so it must be called from there.
func Main(program func() (exitCode int)) {
	go func() {
		exitCode := program()
		noteCleanExit()
		os.Exit(exitCode)
	}()
	app.Main()
}

// Serve returns when the daemon has no ring left for this window. Its goroutine
// owns the model and never waits for the screen, so the bell goes on while the
// window is hidden or its display is stalled.
func (s *Surface) Serve() (failure error) {
	s.model = tabs.New(s.Daemon)
	s.model.KeyName = keyName
	themes := make(chan bool)
	go desktop.WatchDark(func(dark bool) { themes <- dark })
	s.view = NewView(s.model)
	s.connectView()
	s.useSettings(config.ReadFile())
	defer s.end(&failure)

	dark := true
	var reply chan<- func()
	var next func()
	for clock := time.NewTimer(0); ; {
		var events <-chan windowEvent
		var nudge <-chan time.Time
		if s.window != nil && reply == nil {
			events = s.window.events
			nudge = s.window.nudge.C
		}
		select {
		case <-s.Daemon.Updated():
			s.apply(s.Daemon.Take())
		case <-s.Daemon.Done():
			s.apply(s.Daemon.Take())
			return s.Daemon.Err()
		case finish := <-s.view.finished:
			finish()
			s.redraw()
		case dark = <-themes:
			s.redraw()
		case isAway := <-s.bell.looked:
			s.bell.lookedFor(isAway)
		case <-clock.C:
			s.redraw()
		case <-nudge:
			s.window.nudged()
		case e := <-events:
			s.view.Dark = s.isDark(dark)
			reply = e.reply
			var err error
			next, err = s.handle(e.event)
			if err != nil {
				return err
			}
		}
		s.settle(clock)
		// With no tab left, the last frame stays until the daemon says what comes next.
		if reply != nil && s.model.Len() > 0 {
			reply <- next
			reply = nil
		}
	}
}

// connectView gives the view its ways out of the window.
func (s *Surface) connectView() {
	s.view.OpenURL = openURL
	s.view.GoToTerminal = s.goToTerminal
	s.view.OpenAttachment = s.OpenAttachment
	s.view.ReadClipboard = desktop.ReadClipboard
	s.view.ReadPrimary, s.view.OfferPrimary = desktop.Primary()
	if folder, err := config.CacheDir(); err == nil {
		s.view.setter.KeepFontChoices(filepath.Join(folder, "fonts.json"))
	}
}

func (s *Surface) apply(update surface.Update) {
	now := time.Now()
	before := s.model.Len()
	for _, change := range update.Changes {
		s.model.Apply(change, now)
		s.nameTerminalSoon(change)
	}
	if s.isPlanned() && s.model.Len() > before {
		s.window.native.Restore()
	}
	if len(update.Changes) > 0 || update.Summoned || update.Bell.Silence != s.model.Silence {
		s.redraw()
	}
	s.bell.take(update.Bell)
	s.model.Silence = update.Bell.Silence
	s.summoned = s.summoned || update.Summoned
}

// settle brings the clock and the window in line with the model.
func (s *Surface) settle(clock *time.Timer) {
	now := time.Now()
	clock.Stop()
	if next := s.model.Tick(now); !next.IsZero() {
		clock.Reset(next.Sub(now))
	}
	if s.model.Len() > 0 && s.window == nil {
		s.window = openWindow(s.Desktop)
	}
	if s.summoned && s.isPlanned() {
		s.summoned = false
		s.window.native.Focus()
		s.model.Turn(now)
	}
	s.settleTerminals(now)
}

// handle takes one event of the window, and returns what its goroutine is to do next.
func (s *Surface) handle(event any) (next func(), err error) {
	w := s.window
	now := time.Now()
	switch e := event.(type) {
	case surveyed:
		if e.monitor.HoldsNoShortcut {
			s.view.LocalShortcut = s.settings.Shortcut
		}
		w.plan(s.Desktop, e.monitor, s.view, s.settings.Shortcut)
	case shortcutHeld:
		s.view.Shortcut = string(e)
		s.redraw()
	case driverLoaded:
		s.redraw()
	case keysCame:
		w.keysWait = time.Millisecond
		s.redraw()
	case reappeared:
		s.view.reappeared()
		s.redraw()
	case turnedAway:
		s.model.TurnAway()
		s.redraw()
	case turned:
		s.model.Turn(now)
		s.redraw()
	case app.ConfigEvent:
		if e.Config.Focused != w.focused {
			w.focused = e.Config.Focused
			if w.focused {
				s.useSettings(config.ReadFile()) // the person may come from editing them
			}
			s.redraw()
		}
	case app.FrameEvent:
		return w.layout(e, s.view), nil
	case frameShown:
		if w.shown() {
			s.model.Shown(now)
			s.view.LoadImages()
		}
	case app.DestroyEvent:
		s.closeWindow()
		switch {
		case e.Err == nil:
			s.model.DismissAll(now)
		case w.hasDrawn():
			return nil, fmt.Errorf("%w: %w", ErrWindowLost, e.Err)
		case w.monitor.TakesPixels: // no graphics driver is at fault
			return nil, fmt.Errorf("the window could not be drawn: %w", e.Err)
		default:
			return nil, fmt.Errorf("the window could not be drawn (%w). %s", e.Err, desktop.GraphicsRemedy)
		}
	}
	return nil, nil
}

func (s *Surface) redraw() {
	if s.window != nil {
		s.window.redraw()
	}
}

func (s *Surface) isPlanned() bool { return s.window != nil && s.window.native != nil }

// end lets go of the bell and the daemon first, since closing waits for a key that is held.
func (s *Surface) end(failure *error) {
	s.SetBell(sound.Silent)
	if *failure == nil {
		s.Daemon.Close()
	}
	s.closeWindow()
}

func (s *Surface) closeWindow() {
	if s.isPlanned() {
		s.window.placement.save(s.view)
		s.window.release()
		s.window.native.Close(nativeKey(s.view.closingKey(time.Now())))
	}
	s.window = nil
}

func openURL(address string) {
	go func() {
		if desktop.OpenURL(address) != nil {
			// The error is left out because it may hold the address, which is message text.
			fmt.Fprintln(os.Stderr, "a link could not be opened: is there a default browser?")
		}
	}()
}
