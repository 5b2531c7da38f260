package sound

import (
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestTriesAreRareWithoutAudioAndStopWithTheBell(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var tries atomic.Int32
		var done atomic.Bool
		b := silentBell()
		go b.retry(func(Chime) {
			if done.Load() {
				runtime.Goexit()
			}
			tries.Add(1)
		})
		expect := func(when string, span time.Duration, least, most int32) {
			t.Helper()
			time.Sleep(span)
			synctest.Wait()
			if got := tries.Swap(0); got < least || got > most {
				t.Errorf("%s: %d tries, want %d to %d", when, got, least, most)
			}
		}
		b.Set(Loud)
		expect("while the window opens", firstPause/2, 0, 0)
		expect("in the first 10 s", 10*time.Second, 5, 7)
		expect("in the first hour", time.Hour, 180, 195)
		b.Set(Silent)
		expect("while off", time.Hour, 0, 0)
		b.Set(Loud)
		expect("at the next ring", 0, 1, 1)
		expect("just after it", firstPause, 1, 1)
		done.Store(true)
		time.Sleep(longestPause)
	})
}
