package gioui

import (
	"errors"
	"fmt"
	"image"
	"os"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/window/scene"
)

// An x11Renderer paints a window in software until the graphics driver has loaded,
// which takes longer than all the rest of a start. If the driver fails, it goes on painting.
type x11Renderer struct {
	window  uintptr
	painter scene.Painter
	loaded  chan *driver // nil until the first frame
	driver  *driver      // nil while the painter draws
}

var crashMark config.DriverMark

func noteCleanExit() { crashMark.Remove() }

func (r *x11Renderer) attach(h desktop.Handle) { r.window = h.Window }

func (r *x11Renderer) release() {
	if r.driver != nil {
		r.driver.release()
		r.driver = nil
	}
}

func (w *window) drawOnX11(s *scene.Scene, size image.Point) {
	r := &w.x11
	native, _ := w.native.(desktop.PixelWindow)
	select {
	case r.driver = <-r.loaded:
		native.DropPixels()
		r.painter = scene.Painter{}
		defer func() {
			if r.driver != nil {
				native.NameRenderer(config.GioRenderer)
			}
		}()
	default:
	}
	if r.driver != nil {
		w.textures.paint(&w.ops, s)
		err := r.driver.draw(r.window, &w.ops, size)
		if err == nil {
			return
		}
		r.release()
		w.textures = textures{}
		nameSoftware(native, fmt.Errorf("the graphics driver failed: %w", err))
	}
	if changed := r.painter.Paint(s, size); !changed.Empty() {
		native.ShowPixels(r.painter.Pixels, changed)
	}
	if r.loaded == nil {
		r.loaded = make(chan *driver, 1)
		go w.awaitDriver(native)
	}
}

func (w *window) awaitDriver(native desktop.PixelWindow) {
	d, err := driverFor(w.monitor, crashMark.Set)
	if err != nil {
		nameSoftware(native, err)
		return
	}
	w.x11.loaded <- d
	w.tell(driverLoaded{})
}

func nameSoftware(native desktop.PixelWindow, cause error) {
	native.NameRenderer(fmt.Sprintf("%s, since %v", config.SoftwareRenderer, cause))
}

// driverFor loads the driver for a monitor, or says why it is not to be used there.
func driverFor(monitor desktop.Monitor, beforeLoading func() error) (*driver, error) {
	host, _, _ := strings.Cut(os.Getenv("DISPLAY"), ":")
	switch {
	case !monitor.TakesPixels: // there is no other way to draw
	case config.ReadFile().Renderer == config.SoftwareRenderer:
		return nil, errors.New(config.FileName + " says so")
	case monitor.Depth != 24:
		return nil, fmt.Errorf("the display has %d bits a pixel", monitor.Depth)
	case host != "" && host != "unix": // a driver would send all the pixels of every frame
		return nil, errors.New("the display is across a network")
	case config.DriverHasCrashed():
		return nil, errors.New("a window crashed within the last day while it had the graphics driver")
	}
	if err := beforeLoading(); err != nil {
		return nil, err
	}
	d, err := loadDriver(monitor.TakesPixels)
	if err != nil {
		return nil, fmt.Errorf("no graphics driver works (%w)", err)
	}
	return d, nil
}

// CheckDriver says why Gio would not render a window on that monitor. A faulty driver may end the process.
func CheckDriver(monitor desktop.Monitor) error {
	_, err := driverFor(monitor, func() error { return nil })
	return err
}
