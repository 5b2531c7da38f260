package desktop

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAClosingKeyIsOutlastedUntilItRestsOrAnotherIsPressed(t *testing.T) {
	const closing, other, ms = 1, 2, time.Millisecond
	type press struct {
		code     int
		from, to time.Duration
	}
	for want, presses := range map[time.Duration][]press{
		300 * ms:  nil,
		2300 * ms: {{closing, 0, 2000 * ms}},
		600 * ms:  {{closing, 0, 80 * ms}, {closing, 200 * ms, 300 * ms}},
		150 * ms:  {{closing, 0, 80 * ms}, {other, 150 * ms, 200 * ms}},
		380 * ms:  {{closing, 0, 80 * ms}, {other, 0, 40 * ms}}, // the last letter of the reply
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			outlastKey(closing, func() (down []int) {
				for _, p := range presses {
					if at := time.Since(start); p.from <= at && at <= p.to {
						down = append(down, p.code)
					}
				}
				return down
			})
			if got := time.Since(start); got != want {
				t.Errorf("%v took %v, want %v", presses, got, want)
			}
		})
	}
}

func TestOnlyAKeyThatWentDownHereRepeats(t *testing.T) {
	var k ownKey
	got := [...]bool{k.admits(0, true), k.admits(0, false), k.admits(0, true), k.admits(7, true)}
	if want := [...]bool{false, true, true, false}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
