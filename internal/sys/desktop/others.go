package desktop

// Others are other programs' windows. On macOS, each app counts as one window.
// All methods may wait for the screen.
type Others interface {
	// WindowsOf lists a process's windows, the one that was used last first.
	WindowsOf(pid int) []uint64
	Title(window uint64) string
	// Front is the window that has the keyboard.
	Front() uint64
	// Raise asks for a window to be shown and given the keyboard.
	Raise(window uint64)
	// IsPartial reports whether there may be windows that are out of reach: Wayland's own.
	IsPartial() bool
}
