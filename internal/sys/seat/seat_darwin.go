package seat

import (
	"context"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/sys/idle"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

const (
	hasWindows = false
	// Interval is long, because each answer takes the start of a program.
	Interval = 5 * time.Second
)

// A Seat counts each app as one window, named by its process. Telling an app's windows apart needs a permission.
type Seat struct {
	// front is Launch Services' name for the app that was last in front, and frontID its process.
	front   string
	frontID uint64
}

// Open never fails.
func Open() *Seat { return &Seat{} }

// Close has nothing to end.
func (*Seat) Close() {}

func appInfo(args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	out, _ := exec.CommandContext(ctx, "/usr/bin/lsappinfo", args...).Output() // over SSH it knows of no app
	return strings.TrimSpace(string(out))
}

// Front is the app that has the keyboard, or zero.
func (s *Seat) Front() uint64 {
	if front := appInfo("front"); front != s.front || s.frontID == 0 {
		s.front, s.frontID = front, 0
		if found := regexp.MustCompile(`\bpid"? ?= ?(\d+)`).FindStringSubmatch(appInfo("info", "-only", "pid", front)); found != nil {
			s.frontID, _ = strconv.ParseUint(found[1], 10, 64)
		}
	}
	return s.frontID
}

// Windows returns a function that knows an app by its bundle, and by its being launchd's child.
func (*Seat) Windows() func(pid int) []uint64 {
	return func(pid int) []uint64 {
		id := process.ID(pid)
		if path := id.Executable(); id.Parent() == 1 && strings.Contains(path, ".app/Contents/MacOS/") && !strings.Contains(path, "Frameworks/") {
			return []uint64{uint64(pid)}
		}
		return nil
	}
}

// Idle is the time since the last key or movement of the pointer.
func (*Seat) Idle() (time.Duration, bool) { return idle.Time() }

// Pointer is never known.
func (*Seat) Pointer() uint64 { return 0 }

// IsPartial is always false.
func (*Seat) IsPartial() bool { return false }
