package board_test

import (
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func (d *desk) snooze(length time.Duration) {
	d.SetSnooze(ring.PauseFor(length, time.Now()), time.Now())
}

func (d *desk) mute(length time.Duration) { d.SetMute(ring.PauseFor(length, time.Now()), time.Now()) }

// listen lists the stretches in which the bell sounds, in seconds from now. It
// looks only when the board says that something may change.
func (d *desk) listen(length time.Duration) (stretches [][2]int) {
	start, wasRinging := time.Now(), false
	for time.Since(start) < length {
		d.Tick(time.Now())
		at := int(time.Since(start).Seconds())
		if wasRinging {
			stretches[len(stretches)-1][1] = at
		} else if d.IsRinging(time.Now()) {
			stretches = append(stretches, [2]int{at, at})
		}
		wasRinging = d.IsRinging(time.Now())
		time.Sleep(time.Until(ring.Sooner(time.Now(), d.NextChange(time.Now()), d.Next(time.Now()), start.Add(length))))
	}
	return stretches
}

func TestTheBellSlowsAfterAMinuteAndANewRingStartsItAfresh(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 0)
		d.want("the bell", d.listen(160*time.Second), "[[0 63] [90 93] [120 123] [150 153]]")
		d.open("b", 0)
		d.want("the bell", d.listen(100*time.Second), "[[0 63] [90 93]]")
	})
}

func TestInputRestsTheBellAndNoChimeIsCutShort(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 0)
		d.Touch(time.Now())
		d.want("the bell", d.listen(77*time.Second), "[[15 63]]")
		d.Touch(time.Now()) // the rest ends two seconds into a chime
		d.want("the bell", d.listen(time.Minute), "[[43 46]]")
	})
}

func TestAMuteEndsByItselfOrAtOnce(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.mute(time.Hour)
		d.open("a", 0)
		d.want("the bell", d.listen(time.Hour+10*time.Second), "[[3600 3603]]")
		d.mute(time.Hour)
		d.Touch(time.Now())
		d.mute(0)
		d.want("the bell", d.listen(70*time.Second), "[[0 63]]")
	})
}

func TestAHeldMuteLastsUntilTheWindowClosesAndAtLeastItsTime(t *testing.T) {
	onDesk(t, func(d *desk) {
		hold := func() {
			d.mute(ring.LeastMute)
			d.HoldMute(true)
		}
		d.open("a", 0)
		hold()
		d.want("the bell in the same window", d.listen(time.Hour), "[]")
		d.want("answering", d.submit("a", ring.Dismissed, "", ring.Window), nil)
		d.Tick(time.Now())
		d.open("b", 0)
		d.want("the next window rings", d.IsRinging(time.Now()), true)

		hold()
		d.want("answering", d.submit("b", ring.Dismissed, "", ring.Window), nil)
		d.wait(time.Minute)
		d.open("c", 0)
		d.want("the bell in the next window", d.listen(14*time.Minute+10*time.Second), "[[840 843]]")
	})
}

func TestQuietHoursSilenceTheBell(t *testing.T) {
	onDesk(t, func(d *desk) {
		clock := time.Duration(time.Now().Hour())*time.Hour + time.Duration(time.Now().Minute())*time.Minute
		d.SetQuietHours(ring.Hours{From: (clock + time.Minute) % ring.Day, To: (clock + time.Hour) % ring.Day})
		d.open("a", 0)
		d.want("the bell", d.listen(time.Hour+10*time.Second), "[[0 60] [3600 3603]]")
	})
}

func TestASnoozePausesCountdownsAndRestartsTheBell(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("old", 60_000)
		d.wait(20 * time.Second)
		d.snooze(10 * time.Minute)
		d.want("the bell", d.listen(5*time.Minute), "[]")
		d.open("new", 50_000)
		d.snooze(time.Hour) // in place of the first
		d.wait(time.Hour + 39*time.Second)
		d.want("the bell", d.IsRinging(time.Now()), true)
		d.want("open rings", len(d.Rings()), 2)
		d.wait(time.Second)
		d.want("the old ring", d.Outcome("old").Status, ring.TimedOut)
		d.snooze(time.Hour)
		d.wait(time.Minute)
		d.snooze(0)
		d.want("the new ring's time", time.Until(d.Get("new").State().Countdown.End()), 10*time.Second)
	})
}

func TestARingThatIsPutAwayCountsAsShownAndCanBeAnsweredOrCancelled(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.snooze(time.Hour)
		d.open("a", 0)
		d.open("b", 0)
		d.Tick(time.Now())
		d.want("what the asker sees", d.Kept("a").Request.Title, "a")
		d.want("answering", d.submit("a", ring.Answered, "yes", ring.Terminal), nil)
		d.Cancel("b", time.Now())
		d.Tick(time.Now())
		d.want("open rings", len(d.Rings()), 0)
	})
}

func (d *desk) finish(id string) {
	d.Open(id, ring.Saved{Request: ring.Request{Question: ring.Question{Title: id, Message: "Done."}, EndsTurn: true}}, time.Now())
}

func TestAFinishedTurnChimesSoftlyAndDoesNotRestartALoudBell(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.finish("a")
		d.want("the urgency", d.Urgency(time.Now()), ring.Finished)
		d.want("the bell", d.listen(70*time.Second), "[[0 3] [30 33] [60 63]]")
		d.want("the urgency", d.Urgency(time.Now()), ring.StillFinished)
		d.open("b", 0)
		d.want("the urgency", d.Urgency(time.Now()), ring.Blocked)
		d.want("the bell", d.listen(70*time.Second), "[[0 63]]")
		d.finish("c")
		d.want("the bell", d.listen(30*time.Second), "[[20 23]]")
	})
}

func TestOneRingIsPutAwayWithItsCountdownAndComesBack(t *testing.T) {
	onDesk(t, func(d *desk) {
		d.open("a", 60_000)
		r := d.Get("a")
		d.PutAway("a", ring.PauseFor(time.Hour, time.Now()), time.Now())
		d.listen(time.Hour - time.Second)
		d.want("it is put away", r.IsPutAway(), true)
		d.listen(2 * time.Second)
		d.want("it is put away", r.IsPutAway(), false)
		d.want("its time", r.State().Countdown.Remaining(time.Now()), 59*time.Second)

		d.PutAway("a", ring.PauseFor(time.Hour, time.Now()), time.Now())
		d.snooze(0)
		d.want("it is put away after the end of all snoozes", r.IsPutAway(), false)
	})
}
