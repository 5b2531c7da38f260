package desktop

import (
	"fmt"
	"image"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// A PixelWindow can be drawn without a graphics driver. Each method waits for the display.
type PixelWindow interface {
	// ShowPixels puts the changed part of a frame on the screen. At a new size, and
	// after DropPixels, all of it has changed.
	ShowPixels(pixels *image.RGBA, changed image.Rectangle)
	// DropPixels leaves the window to a graphics driver.
	DropPixels()
	// NameRenderer says what draws the window, for xprop to show.
	NameRenderer(name string)
}

const rendererProperty = "_RING_RENDERER"

// An x11Picture is the server's copy of what the window shows. Frames are
// copied from it whole, so that none is seen half sent.
type x11Picture struct {
	id      xproto.Pixmap
	size    image.Point
	context xproto.Gcontext
}

// CheckGraphics has nothing to check: a PixelWindow can always be drawn.
func (*x11) CheckGraphics() error { return nil }

func (w *x11Window) ShowPixels(pixels *image.RGBA, changed image.Rectangle) {
	<-w.run(func() {
		if err := w.fitPicture(pixels.Rect.Size()); err != nil {
			w.opening.Closed(fmt.Errorf("the display has no room for its picture: %w", err))
			return
		}
		w.send(pixels, changed)
		w.copyPicture(changed)
	})
}

func (w *x11Window) DropPixels() { <-w.run(w.dropPicture) }

func (w *x11Window) NameRenderer(name string) {
	<-w.run(func() {
		xproto.ChangeProperty(w.Conn, xproto.PropModeReplace, w.id, w.atoms[rendererProperty], xproto.AtomString, 8, uint32(len(name)), []byte(name))
	})
}

func (w *x11Window) dropPicture() {
	if w.picture.id != 0 {
		xproto.FreePixmap(w.Conn, w.picture.id)
	}
	w.picture = x11Picture{context: w.picture.context}
}

func (w *x11Window) fitPicture(size image.Point) (err error) {
	p := &w.picture
	if p.size == size {
		return nil
	}
	if p.context == 0 {
		if p.context, err = xproto.NewGcontextId(w.Conn); err != nil {
			return err
		}
		xproto.CreateGC(w.Conn, p.context, xproto.Drawable(w.root), xproto.GcGraphicsExposures, []uint32{0})
	}
	w.dropPicture()
	if p.id, err = xproto.NewPixmapId(w.Conn); err != nil {
		return err
	}
	p.size = size
	return xproto.CreatePixmapChecked(w.Conn, w.format.depth, p.id, xproto.Drawable(w.root), uint16(size.X), uint16(size.Y)).Check()
}

// send copies an area to the picture, in as many rows at a time as fit in a request.
func (w *x11Window) send(pixels *image.RGBA, area image.Rectangle) {
	const headerSize = 24
	rowSize := xgb.Pad(area.Dx() * w.format.size)
	rows := min(area.Dy(), (4*int(xproto.Setup(w.Conn).MaximumRequestLength)-headerSize)/rowSize)
	data := make([]byte, rows*rowSize)
	for top := area.Min.Y; top < area.Max.Y; top += rows {
		height := min(rows, area.Max.Y-top)
		for y := range height {
			w.format.convert(data[y*rowSize:], pixels.Pix[pixels.PixOffset(area.Min.X, top+y):][:4*area.Dx()])
		}
		xproto.PutImage(w.Conn, xproto.ImageFormatZPixmap, xproto.Drawable(w.picture.id), w.picture.context,
			uint16(area.Dx()), uint16(height), int16(area.Min.X), int16(top), 0, w.format.depth, data[:height*rowSize])
	}
}

// copyPicture also redraws what the server has forgotten, as when another window covered it.
func (w *x11Window) copyPicture(area image.Rectangle) {
	if w.picture.id != 0 {
		x, y := int16(area.Min.X), int16(area.Min.Y)
		xproto.CopyArea(w.Conn, xproto.Drawable(w.picture.id), xproto.Drawable(w.id), w.picture.context, x, y, x, y, uint16(area.Dx()), uint16(area.Dy()))
	}
}
