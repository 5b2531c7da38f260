package ring

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestAPauseFollowsTheWallClockUnlessThatIsSetBack(t *testing.T) {
	now := time.Now()
	pause := PauseFor(time.Hour, now)
	if pause.Until != pause.Until.Round(0) {
		t.Error("the end has a monotonic reading, which stands still while the machine sleeps")
	}
	for shift, want := range map[time.Duration]bool{0: true, -time.Second: true, -Day: false, time.Hour: false} {
		if got := pause.Holds(now.Add(shift)); got != want {
			t.Errorf("at %v it holds: %v", shift, got)
		}
	}
	if PauseFor(0, now).Holds(now.Add(-time.Second)) {
		t.Error("a pause of no length holds")
	}
}

func TestHoursCrossMidnightAndAChangeOfClocks(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	night, lunch := Hours{22 * time.Hour, 8 * time.Hour}, Hours{12 * time.Hour, 13 * time.Hour}
	for _, c := range []struct {
		hours Hours
		now   string
		left  time.Duration
	}{
		{night, "01-10 21:59", 0}, {night, "01-10 22:00", 10 * time.Hour}, {night, "01-11 07:59", time.Minute}, {night, "01-11 08:00", 0},
		{night, "03-28 22:00", 9 * time.Hour}, {night, "10-24 22:00", 11 * time.Hour},
		{lunch, "01-10 11:59", 0}, {lunch, "01-10 12:00", time.Hour}, {lunch, "01-10 13:00", 0}, {Hours{}, "01-10 00:00", 0},
	} {
		now, _ := time.ParseInLocation("2006-01-02 15:04", "2026-"+c.now, berlin)
		if left := max(0, c.hours.End(now).Sub(now)); left != c.left {
			t.Errorf("%v at %s: %v are left, want %v", c.hours, c.now, left, c.left)
		}
	}
}

func TestLongTimesAreWordedAndChangeByTheMinute(t *testing.T) {
	now := time.Now()
	for left, want := range map[time.Duration]string{
		7 * Day: "closes in 7 d", 26 * time.Hour: "closes in 1 d 2 h", 90 * time.Minute: "closes in 1 h 30 min", time.Hour: "closes in 60:00",
	} {
		words, changes := Countdown{left, now}.Words(now)
		if wait := changes.Sub(now); words != want || (wait == time.Minute) != (left > time.Hour) {
			t.Errorf("%v: %q for %v, want %q", left, words, wait, want)
		}
	}
	words, changes := Silence{Mute: PauseFor(41*time.Minute+time.Second, now)}.Words(now)
	if words != "Muted for 42 min" || changes.Sub(now) != time.Second {
		t.Errorf("%q for %v", words, changes.Sub(now))
	}
}

func TestParseDuration(t *testing.T) {
	const refused = -1
	for text, want := range map[string]time.Duration{
		"0": 0, "90s": 90 * time.Second, "1 h 30 min": 90 * time.Minute, "1.5H": 90 * time.Minute, "7d": 7 * Day, "1d12h": 36 * time.Hour,
		"": refused, "10": refused, "-5m": refused, "d": refused, "1d-1h": refused, "1d5": refused, "65535d2562047h": refused,
	} {
		if got, err := ParseDuration(text); (err != nil) != (want == refused) || err == nil && got != want {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
}

func TestOnlyTheLongFormatHasATimeoutOfAWeek(t *testing.T) {
	r := Request{Question: Question{Title: "T", Message: "M", TimeoutMs: MaxScriptTimeoutMs}}
	if r.Validate() == nil {
		t.Error("a tool's call may wait for a week")
	}
	r.Version = LongFormat
	if err := r.Validate(); err != nil {
		t.Error(err)
	}
	r.TimeoutMs++
	if r.Validate() == nil {
		t.Error("a script may wait for over a week")
	}
}
