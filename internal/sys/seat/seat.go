// Package seat tells a process that has no window of its own what the desktop
// shows, and when it was last used. It never sees which key was pressed.
//
// Each system has its own Seat, with the same methods. They may wait for the display.
package seat

import "time"

// frontLimit is short, because the agent waits meanwhile.
const frontLimit = 100 * time.Millisecond

// Front is the window that has the keyboard. It is zero if that is not known, or says nothing of an app's windows.
func Front() uint64 {
	if !hasWindows {
		return 0
	}
	found := make(chan uint64, 1)
	go func() {
		s := Open()
		defer s.Close()
		found <- s.Front()
	}()
	select {
	case window := <-found:
		return window
	case <-time.After(frontLimit):
		return 0
	}
}
