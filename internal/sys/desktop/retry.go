package desktop

import "time"

// retryPause is short beside the time that a display takes to wake.
const retryPause = 500 * time.Millisecond

// retry returns once works has, however long that takes. It is for what the
// system announces in no reliable way.
func retry(works func() bool) {
	for !works() {
		time.Sleep(retryPause)
	}
}
