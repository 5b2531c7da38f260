//go:build unix

package process

import (
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestOnlyAReaderThatHasGoneIsAHangUp(t *testing.T) {
	for name, open := range map[string]func() (reader, out *os.File, err error){
		"pipe": os.Pipe,
		"half-closed socket": func() (reader, out *os.File, err error) {
			ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
			if err != nil {
				return nil, nil, err
			}
			return os.NewFile(uintptr(ends[0]), "reader"), os.NewFile(uintptr(ends[1]), "out"), unix.Shutdown(ends[0], unix.SHUT_WR)
		},
	} {
		t.Run(name, func(t *testing.T) {
			reader, out, err := open()
			if err != nil {
				t.Fatal(err)
			}
			defer out.Close()
			hungUp := make(chan struct{})
			go func() {
				WatchHangUp(out)()
				close(hungUp)
			}()
			select {
			case <-hungUp:
				t.Fatal("a hang-up was reported while the reader was there")
			case <-time.After(100 * time.Millisecond):
			}
			_ = reader.Close()
			<-hungUp
			WatchHangUp(out)() // a watch that starts too late ends too
		})
	}
}
