package desktop

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestADisplayIsAwaitedForAsLongAsItSleeps(t *testing.T) {
	for _, sleep := range []time.Duration{0, 1234 * time.Millisecond, 9 * time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			wakes := time.Now().Add(sleep)
			retry(func() bool { return !time.Now().Before(wakes) })
			if late := time.Since(wakes); late < 0 || late > min(sleep, retryPause) {
				t.Errorf("after a sleep of %v, the wait ended %v late", sleep, late)
			}
		})
	}
}
