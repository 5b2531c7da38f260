//go:build unix

package atomicfile

func retryWhileBusy(do func() error) error { return do() }
