package atomicfile

import (
	"errors"
	"time"

	"golang.org/x/sys/windows"
)

// retryWhileBusy retries for half a second while a reader or a virus scanner has
// the file open.
func retryWhileBusy(do func() error) error {
	for pause := time.Millisecond; ; pause *= 2 {
		err := do()
		busy := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !busy || pause > 256*time.Millisecond {
			return err
		}
		time.Sleep(pause)
	}
}
