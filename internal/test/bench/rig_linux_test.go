package bench

import (
	"flag"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

var rounds = flag.Int("rounds", 15, "samples per figure")

// A rig is a desk whose pixels and speaker can be watched, with the programs
// that `make build` made.
type rig struct {
	*desk.Desk
	display string
	screen  screen
	x       *xgb.Conn
	speaker speaker
	// fixtures are the desk's own processes, which no figure counts.
	fixtures []int
}

func newRig(b *testing.B) *rig {
	r := &rig{Desk: desk.Headless(b)}
	r.Bin = desk.Repo(b) + "/bin"
	// Chromium and zenity would take the desk's empty values for paths, and keep no caches.
	r.Setenv("XDG_CACHE_HOME="+r.Home+"/.cache", "XDG_CONFIG_HOME="+r.Home+"/.config")
	r.StartDisplay("-screen", "0", "1366x768x24", "-fbdir", r.Root)
	r.StartWindowManager()
	r.screen = mapScreen(b, r.Root+"/Xvfb_screen0")

	xgb.Logger.SetOutput(io.Discard) // it complains that this display needs no password
	var err error
	r.display = r.Run("printenv", "DISPLAY")
	r.x, err = xgb.NewConnDisplay(r.display)
	desk.Must(b, err)
	b.Cleanup(r.x.Close)
	desk.Must(b, xtest.Init(r.x))

	r.StartSpeakers()
	record := r.Command("parec", "--device=speakers.monitor", "--latency-msec=4")
	record.Stdout = &r.speaker
	r.Start(record)

	r.fixtures = r.started()
	return r
}

// pressEnter goes straight to the X server: starting xdotool would take longer than Ring does.
func (r *rig) pressEnter() {
	const enter = 36
	for _, event := range []byte{xproto.KeyPress, xproto.KeyRelease} {
		desk.Must(r.T, xtest.FakeInputChecked(r.x, event, enter, 0, 0, 0, 0, 0).Check())
	}
}

// remover stops p and waits until all that was started has gone, so that the
// next sample has the machine to itself.
func (r *rig) remover(p *desk.Process) func() {
	return func() {
		pids := r.started()
		p.Stop()
		r.Await("the last sample's processes to end", func() bool { return !slices.ContainsFunc(pids, isRunning) })
		time.Sleep(200 * time.Millisecond)
	}
}

func (r *rig) write(path, content string) {
	desk.Must(r.T, os.WriteFile(path, []byte(content), 0o600))
}

// A speaker takes recorded samples and notes when sound first came.
type speaker struct{ heard atomic.Pointer[time.Time] }

func (s *speaker) Write(samples []byte) (int, error) {
	if slices.ContainsFunc(samples, func(b byte) bool { return b != 0 }) {
		now := time.Now()
		s.heard.CompareAndSwap(nil, &now)
	}
	return len(samples), nil
}
