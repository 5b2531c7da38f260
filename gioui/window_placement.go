package gioui

import (
	"image"
	"sync/atomic"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// A placement carries the window's place and size over to the next window.
type placement struct {
	monitor image.Rectangle // on which the window opened
	opened  config.Placement
	moved   atomic.Pointer[move]
}

type move struct {
	monitor image.Rectangle
	corner  image.Point
}

// recall gives the view the size that the person last chose on that monitor.
func (p *placement) recall(monitor image.Rectangle, view *View) {
	p.monitor = monitor
	p.opened = config.PlacementOn(monitor)
	size := p.opened.Size
	view.SetSize(image.Pt(min(size.X, monitor.Dx()), min(size.Y, monitor.Dy())))
}

// noteMove may be called from any goroutine.
func (p *placement) noteMove(monitor image.Rectangle, corner image.Point) {
	p.moved.Store(&move{monitor, corner})
}

func (p *placement) save(view *View) {
	monitor := p.monitor
	last := config.Placement{Corner: p.opened.Corner, Size: view.grip.chosen}
	if m := p.moved.Load(); m != nil {
		monitor = m.monitor
		last.Corner = &m.corner
	}
	if last != p.opened {
		_ = config.SetPlacementOn(monitor, last) // else the next window opens as this one did
	}
}
