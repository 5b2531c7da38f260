package desktop

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// GraphicsRemedy says what to do when nothing can be drawn.
const GraphicsRemedy = "Update the graphics driver: Ring needs Direct3D 11"

type win32 struct{}

// Prepare must be called before Gio runs. Gio asks for real pixels only on its
// own thread, and the monitors are measured on others.
func Prepare() error {
	call(setProcessDpiAwarenessContext, dpiPerMonitorV2)
	return nil
}

// Connect checks that this process can reach a desktop.
func Connect() (Desktop, error) {
	var session uint32
	if windows.ProcessIdToSessionId(windows.GetCurrentProcessId(), &session) == nil && session == 0 {
		return nil, errors.New("there is no display: this is a service or SSH session. Start the agent from the desktop")
	}
	return win32{}, nil
}

// CheckGraphics asks for the kind of device that Gio will. With no graphics
// card, Windows gives its software one.
func (win32) CheckGraphics() error {
	const hardware, sdkVersion = 1, 7
	var device uintptr
	result := call(d3d11CreateDevice, 0, hardware, 0, 0, 0, 0, sdkVersion, uintptr(unsafe.Pointer(&device)), 0, 0)
	if device == 0 {
		return fmt.Errorf("there is no Direct3D device (error %#x). %s", uint32(result), GraphicsRemedy)
	}
	return nil
}

func (win32) AwaitScreen() {}

func (win32) Monitor() Monitor { return monitorOf(cursorPixel()) }

func cursorPixel() image.Rectangle {
	var cursor struct{ x, y int32 }
	call(getCursorPos, uintptr(unsafe.Pointer(&cursor)))
	return image.Rect(0, 0, 1, 1).Add(image.Pt(int(cursor.x), int(cursor.y)))
}

func nearestMonitor(frame image.Rectangle) (monitor uintptr, info monitorInfo) {
	r := windows.Rect{Left: int32(frame.Min.X), Top: int32(frame.Min.Y), Right: int32(frame.Max.X), Bottom: int32(frame.Max.Y)}
	monitor = call(monitorFromRect, uintptr(unsafe.Pointer(&r)), monitorDefaultToNearest)
	info = monitorInfo{size: uint32(unsafe.Sizeof(info)), work: windows.Rect{Right: 1024, Bottom: 768}}
	call(getMonitorInfo, monitor, uintptr(unsafe.Pointer(&info)))
	return monitor, info
}

func monitorOf(frame image.Rectangle) Monitor {
	monitor, info := nearestMonitor(frame)
	const effective = 0
	dpi := [2]uint32{96, 96}
	call(getDpiForMonitor, monitor, effective, uintptr(unsafe.Pointer(&dpi[0])), uintptr(unsafe.Pointer(&dpi[1])))
	return Monitor{Area: rectangle(info.work), Scale: float32(dpi[0]) / 96, HasEdges: true}
}

// WatchDark reports whether the system prefers dark windows, at first and on
// each change. It reports nothing where there is no such setting. It blocks.
func WatchDark(report func(dark bool)) {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Themes\Personalize`, registry.QUERY_VALUE|registry.NOTIFY)
	if err != nil {
		return
	}
	defer key.Close()
	for ; err == nil; err = windows.RegNotifyChangeKeyValue(windows.Handle(key), false, windows.REG_NOTIFY_CHANGE_LAST_SET, 0, false) {
		if light, _, err := key.GetIntegerValue("AppsUseLightTheme"); err == nil {
			report(light == 0)
		}
	}
}
