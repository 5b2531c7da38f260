package desktop

import (
	"errors"
	"image"
	"math"
	"unsafe"

	"github.com/ebitengine/purego/objc"
)

// GraphicsRemedy says what to do when nothing can be drawn.
const GraphicsRemedy = "Ring needs a logged-in desktop and a graphics device with Metal"

type appKit struct{}

// Connect checks that this process can reach a desktop.
func Connect() (Desktop, error) {
	if isSandboxed() {
		return nil, errors.New("there is no display: a sandbox keeps this process from the desktop. Run it outside the sandbox, or use the ring tool")
	}
	session := function[func() objc.ID]("CGSessionCopyCurrentDictionary")()
	if session == 0 {
		return nil, errors.New("there is no display: this process is outside a logged-in desktop. Start the agent from the desktop")
	}
	send(session, "release")
	return appKit{}, nil
}

// isSandboxed reports whether Launch Services, without which AppKit aborts the
// process, is forbidden to it.
func isSandboxed() bool {
	const notPrivileged = 1100
	lookUp := function[func(bootstrap uint32, service string, port *uint32) int32]("bootstrap_look_up")
	var port uint32
	return lookUp(variable[uint32]("bootstrap_port"), "com.apple.coreservices.launchservicesd", &port) == notPrivileged
}

func (appKit) CheckGraphics() error {
	if function[func() objc.ID]("MTLCreateSystemDefaultDevice")() == 0 {
		return errors.New("there is no Metal device. " + GraphicsRemedy)
	}
	return nil
}

// AwaitScreen makes the call that Gio will make, and would panic after if it failed.
func (appKit) AwaitScreen() {
	create := function[func(link *uintptr) int32]("CVDisplayLinkCreateWithActiveCGDisplays")
	release := function[func(link uintptr)]("CVDisplayLinkRelease")
	retry(func() bool {
		var link uintptr
		if create(&link) != 0 {
			return false
		}
		release(link)
		return true
	})
}

func (appKit) Monitor() (monitor Monitor) {
	await(func() {
		cursor := get[point](class("NSEvent"), "mouseLocation")
		screens := send(class("NSScreen"), "screens")
		screen := send(screens, "firstObject")
		for _, candidate := range elements(screens) {
			// A cursor's y reaches the top edge of a frame but not its foot.
			if r := get[rect](candidate, "frame"); r.X <= cursor.X && cursor.X < r.X+r.Width && r.Y < cursor.Y && cursor.Y <= r.Y+r.Height {
				screen = candidate
			}
		}
		monitor = monitorOf(screen)
	})
	return monitor
}

func monitorOf(screen objc.ID) Monitor {
	if screen == 0 {
		return Monitor{Area: image.Rect(0, -768, 1024, 0), Scale: 1}
	}
	monitor := Monitor{Scale: float32(get[float64](screen, "backingScaleFactor")), HasEdges: true, WholePoints: true}
	monitor.Area = monitor.pixels(get[rect](screen, "visibleFrame"))
	return monitor
}

func (m Monitor) pixels(r rect) image.Rectangle {
	px := func(points float64) int { return int(math.Round(points * float64(m.Scale))) }
	return image.Rect(px(r.X), -px(r.Y+r.Height), px(r.X+r.Width), -px(r.Y))
}

func (m Monitor) points(r image.Rectangle) rect {
	pt := func(pixels int) float64 { return math.Floor(float64(pixels) / float64(m.Scale)) }
	return rect{X: pt(r.Min.X), Y: -pt(r.Max.Y), Width: pt(r.Dx()), Height: pt(r.Dy())}
}

// WatchDark reports whether the system prefers dark windows, at first and on
// each change. It blocks.
func WatchDark(report func(dark bool)) {
	changes := make(chan struct{}, 1)
	observe := objc.MethodDef{
		Cmd: objc.RegisterName("observeValueForKeyPath:ofObject:change:context:"),
		Fn: func(_ objc.ID, _ objc.SEL, _, _, _ objc.ID, _ unsafe.Pointer) {
			select {
			case changes <- struct{}{}:
			default:
			}
		},
	}
	if observer, err := objc.RegisterClass("RingAppearanceObserver", objc.GetClass("NSObject"), nil, nil, []objc.MethodDef{observe}); err == nil {
		post(func() {
			send(application(), "addObserver:forKeyPath:options:context:", send(objc.ID(observer), "new"), nsString("effectiveAppearance"), 0, 0)
		})
	}
	for {
		var dark bool
		await(func() {
			dark = get[bool](send(send(application(), "effectiveAppearance"), "name"), "containsString:", nsString("Dark"))
		})
		report(dark)
		<-changes
	}
}
