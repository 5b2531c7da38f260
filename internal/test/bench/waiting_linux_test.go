package bench

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// measureWaiting watches one muted ring: first just after the key, when a caret
// may still blink, then at rest.
func (r *rig) measureWaiting(t *table) {
	_, remove := r.ringWindow()
	defer remove()
	r.Key("ctrl+m")
	time.Sleep(restTime)

	const span, goal = 15 * time.Second, 0.2
	for _, phase := range []string{"first", "next"} {
		before := r.processorTime()
		frames, needless := r.countFrames(span)
		share := 100 * (r.processorTime() - before).Seconds() / span.Seconds()
		measure := fmt.Sprintf("waiting, muted, %s %v", phase, span)
		t.add(measure, fmt.Sprintf("%.3f%% of a core", share), "", "", fmt.Sprintf("< %g%%", goal), verdict(share < goal))
		t.add(measure, fmt.Sprintf("%d frames, %d changed nothing", frames, needless), "", "", "none needless", verdict(needless == 0))
	}
}

// countFrames has the X server report drawing in Ring's window, and looks twenty
// times a second for drawing that left the pixels as they were.
func (r *rig) countFrames(span time.Duration) (frames, needless int) {
	window, err := strconv.ParseUint(r.Window(), 10, 32)
	desk.Must(r.T, err)
	desk.Must(r.T, damage.Init(r.x))
	_, err = damage.QueryVersion(r.x, 1, 1).Reply()
	desk.Must(r.T, err)
	watch, err := damage.NewDamageId(r.x)
	desk.Must(r.T, err)
	desk.Must(r.T, damage.CreateChecked(r.x, watch, xproto.Drawable(window), damage.ReportLevelNonEmpty).Check())
	defer damage.Destroy(r.x, watch)

	const look = 50 * time.Millisecond
	var last screen // the first report is of the window as it stands
	for end := time.Now().Add(span); time.Now().Before(end); time.Sleep(look) {
		event, _ := r.x.PollForEvent()
		if _, drew := event.(damage.NotifyEvent); !drew {
			continue
		}
		time.Sleep(look) // for the rest of the frame
		desk.Must(r.T, damage.SubtractChecked(r.x, watch, 0, 0).Check())
		if last != nil {
			frames++
		}
		if bytes.Equal(last, r.screen) {
			needless++
		}
		last = slices.Clone(r.screen)
	}
	if last == nil {
		r.T.Fatal("the X server reports no drawing at all")
	}
	return frames, needless
}
