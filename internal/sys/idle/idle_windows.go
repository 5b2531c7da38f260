package idle

import (
	"context"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func query(context.Context) (time.Duration, error) {
	var info struct{ size, tick uint32 } // LASTINPUTINFO
	info.size = uint32(unsafe.Sizeof(info))
	if ok, _, err := windows.NewLazySystemDLL("user32.dll").NewProc("GetLastInputInfo").Call(uintptr(unsafe.Pointer(&info))); ok == 0 {
		return 0, err
	}
	now := uint32(windows.DurationSinceBoot().Milliseconds()) // the tick wraps likewise
	return time.Duration(now-info.tick) * time.Millisecond, nil
}
