package setup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

const (
	lockStaleAfter = 10 * time.Second // as Claude Code has it
	lockTimeout    = 15 * time.Second
)

// lock takes Claude Code's lock on a config: a folder beside it, kept fresh by
// its modification time. Other clients ignore it; two runs of setup do not.
func lock(ctx context.Context, config string) (unlock func(), err error) {
	dir := config + ".lock"
	for start := time.Now(); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		err := os.Mkdir(dir, 0o700)
		if err == nil {
			return keepFresh(dir), nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		if info, err := os.Lstat(dir); err == nil && info.IsDir() && time.Since(info.ModTime()) > lockStaleAfter {
			_ = os.Remove(dir)
		}
		if time.Since(start) > lockTimeout {
			return nil, fmt.Errorf("another program holds %s; close the client and try again", displayPath(dir))
		}
	}
	return nil, context.Cause(ctx)
}

func keepFresh(dir string) (release func()) {
	released := make(chan struct{})
	go func() {
		for {
			select {
			case now := <-time.After(lockStaleAfter / 4):
				_ = os.Chtimes(dir, now, now)
			case <-released:
				return
			}
		}
	}()
	return func() {
		released <- struct{}{}
		_ = os.Remove(dir)
	}
}
