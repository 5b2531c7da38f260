package seat

import (
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/ring-mcp/ring-mcp/internal/sys/idle"
)

const (
	hasWindows = true
	// Interval is how often a Seat can be asked at next to no cost.
	Interval = time.Second
)

// A Seat is the desktop that this process runs on.
type Seat struct{}

// Open never fails.
func Open() *Seat { return &Seat{} }

// Close has nothing to end.
func (*Seat) Close() {}

// Front is the window that has the keyboard, or zero.
func (*Seat) Front() uint64 { return uint64(windows.GetForegroundWindow()) }

func ownerOf(window windows.HWND) int {
	var pid uint32
	_, _ = windows.GetWindowThreadProcessId(window, &pid) // zero is no process
	return int(pid)
}

// addWindow is made once, since Go never frees a callback. A pseudoconsole's window calls itself visible, and is not.
var addWindow = sync.OnceValue(func() uintptr {
	return windows.NewCallback(func(window windows.HWND, all *map[int][]uint64) uintptr {
		var class [64]uint16
		_, _ = windows.GetClassName(window, &class[0], int32(len(class))) // a window that has gone is not visible either
		if pid := ownerOf(window); windows.IsWindowVisible(window) && windows.UTF16ToString(class[:]) != "PseudoConsoleWindow" {
			(*all)[pid] = append((*all)[pid], uint64(window))
		}
		return 1
	})
})

// Windows returns a function that lists a process's windows, as they are now.
func (*Seat) Windows() func(pid int) []uint64 {
	all := map[int][]uint64{}
	_ = windows.EnumWindows(addWindow(), unsafe.Pointer(&all)) // a failure leaves them unknown
	delete(all, ownerOf(windows.GetShellWindow()))             // Explorer has started many programs, and none is inside it
	return func(pid int) []uint64 { return all[pid] }
}

// Idle is the time since the last key or movement of the pointer.
func (*Seat) Idle() (time.Duration, bool) { return idle.Time() }

// Pointer is not needed, since Windows tells nothing of a console's keys.
func (*Seat) Pointer() uint64 { return 0 }

// IsPartial is always false.
func (*Seat) IsPartial() bool { return false }
