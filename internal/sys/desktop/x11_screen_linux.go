package desktop

import (
	"image"
	"strconv"
	"strings"

	"github.com/jezek/xgb/xinerama"
	"github.com/jezek/xgb/xproto"
)

func (*x11) AwaitScreen() {}

func (x *x11) Monitor() (monitor Monitor) {
	<-x.run(func() {
		pointer := x.pointer()
		monitor = Monitor{Area: x.areaAt(image.Pt(int(pointer.RootX), int(pointer.RootY))), Scale: x.scale(), HoldsNoShortcut: x.isXWayland, TakesPixels: true, Depth: int(x.format.depth)}
	})
	return monitor
}

func (x *x11) pointer() xproto.QueryPointerReply {
	reply, err := xproto.QueryPointer(x.Conn, x.root).Reply()
	if err != nil {
		return xproto.QueryPointerReply{}
	}
	return *reply
}

// areaAt is the work area of the monitor that shows point, or else of the first.
func (x *x11) areaAt(point image.Point) image.Rectangle {
	monitor := x.bounds
	if x.hasMonitors {
		if reply, err := xinerama.QueryScreens(x.Conn).Reply(); err == nil {
			for i, screen := range reply.ScreenInfo {
				if r := rectangle(screen.XOrg, screen.YOrg, screen.Width, screen.Height); i == 0 || point.In(r) {
					monitor = r
				}
			}
		}
	}
	// There is one work area per workspace, and some managers fit it to the main
	// monitor alone, so one that cuts away most of this monitor is not about it.
	areas := x.words(x.root, "_NET_WORKAREA")
	if at := 4 * int(x.word(x.root, "_NET_CURRENT_DESKTOP")); at+4 <= len(areas) {
		free := monitor.Intersect(rectangle(areas[at], areas[at+1], areas[at+2], areas[at+3]))
		if 2*free.Dx() > monitor.Dx() && 2*free.Dy() > monitor.Dy() {
			return free
		}
	}
	return monitor
}

func rectangle[P int16 | uint16 | uint32, S uint16 | uint32](x, y P, width, height S) image.Rectangle {
	return image.Rect(int(x), int(y), int(x)+int(width), int(y)+int(height))
}

// scale is the one that Gio will draw at. X11 has one for all monitors.
func (x *x11) scale() float32 {
	for line := range strings.Lines(string(x.bytes(x.root, "RESOURCE_MANAGER"))) {
		if value, found := strings.CutPrefix(line, "Xft.dpi:"); found {
			if dpi, err := strconv.ParseFloat(strings.TrimSpace(value), 32); err == nil && dpi > 0 {
				return float32(dpi) / 96
			}
		}
	}
	return 1
}

// active is the window that keys go to, or zero.
func (x *x11) active() xproto.Window {
	if x.hasManager() {
		return xproto.Window(x.word(x.root, "_NET_ACTIVE_WINDOW"))
	}
	reply, err := xproto.GetInputFocus(x.Conn).Reply()
	if err != nil || reply.Focus == xproto.InputFocusPointerRoot || reply.Focus == x.root {
		return x.pointer().Child
	}
	return reply.Focus
}
