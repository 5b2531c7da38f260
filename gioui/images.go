package gioui

import (
	"image"
	"runtime/debug"
	"time"

	"gioui.org/f32"
	"gioui.org/op"
	"gioui.org/op/paint"

	"github.com/ring-mcp/ring-mcp/internal/content"
	"github.com/ring-mcp/ring-mcp/internal/pasted"
	pictures "github.com/ring-mcp/ring-mcp/internal/picture"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/tabs"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const (
	// keptPixels is how many stay decoded for pictures that are out of sight.
	keptPixels = 8 << 20
	// tallestImage is within what any graphics driver takes.
	tallestImage = 8192
)

// A figure is a picture that came with a ring, or that was pasted into its reply.
type figure struct {
	content.Picture
	tab    *tabs.Tab
	pasted ring.File // zero for an attachment
}

// images holds figures at the sizes at which they are drawn. They are decoded
// off the window's goroutine, one at a time, so that text never waits for them.
type images struct {
	made   map[imageKey]*madeImage
	wanted []imageOrder // by the last frame
	busy   bool
}

// An imageKey keeps a figure's small form while its large one is shown.
type imageKey struct {
	figure
	large bool
}

type imageOrder struct {
	imageKey
	room   image.Point
	corner int
	square int // of the pattern behind what is transparent
}

type madeImage struct {
	order imageOrder
	image paint.ImageOp
	err   error
}

// drawImage draws a figure in the middle of box, or says why it never will.
func (v *View) drawImage(key imageKey, box image.Rectangle, corner int) error {
	order := imageOrder{key, image.Pt(box.Dx(), min(box.Dy(), tallestImage)), corner, v.Dp(radius)}
	v.images.wanted = append(v.images.wanted, order)
	made := v.images.made[key]
	if made == nil { // the small one stands in
		made = v.images.made[imageKey{figure: key.figure}]
	}
	if made == nil || box.Empty() {
		return nil
	}
	if made.err != nil {
		return made.err
	}
	size := made.image.Size()
	scale := min(float32(box.Dx())/float32(size.X), float32(box.Dy())/float32(size.Y))
	if made.order == order && (size.X == box.Dx() || size.Y == box.Dy()) {
		scale = 1
	}
	spare := box.Size().Sub(f32.Pt(float32(size.X), float32(size.Y)).Mul(scale).Round())
	defer op.Offset(box.Min.Add(spare.Div(2))).Push(v.ops).Pop()
	defer op.Affine(f32.AffineId().Scale(f32.Point{}, f32.Pt(scale, scale))).Push(v.ops).Pop()
	made.image.Add(v.ops)
	paint.PaintOp{}.Add(v.ops)
	return nil
}

// LoadImages starts on the next picture that the last frame lacked, once its tab's text is on the screen.
func (v *View) LoadImages() {
	all := &v.images
	for _, order := range all.wanted {
		made := all.made[order.imageKey]
		if all.busy || !order.tab.Seen || made != nil && (made.order == order || made.err != nil) {
			continue
		}
		all.busy = true
		id := order.tab.ID
		go func() {
			made := v.makeImage(id, order)
			v.finished <- func() { v.keepImage(made) }
			debug.FreeOSMemory() // or the window would keep the full-size pixels' memory while it waits
		}()
	}
}

func (v *View) keepImage(made *madeImage) {
	all := &v.images
	all.busy = false
	inSight := map[imageKey]bool{}
	for _, order := range all.wanted {
		inSight[order.imageKey] = true
	}
	kept := map[imageKey]*madeImage{made.order.imageKey: made}
	pixels := 0
	for key, other := range all.made {
		if !inSight[key] {
			pixels += other.image.Size().X * other.image.Size().Y
		}
		if kept[key] == nil && (inSight[key] || v.model.IsOpen(key.tab) && pixels <= keptPixels) {
			kept[key] = other
		}
	}
	all.made = kept
}

func (v *View) makeImage(id string, order imageOrder) *madeImage {
	read := func() ([]byte, error) {
		if order.pasted.IsPicture() {
			return pasted.Read(order.pasted)
		}
		return v.readAttachment(id, order.Index, ring.MaxFileBytes)
	}
	data, err := read()
	if err != nil { // the daemon may be putting back what a cleaner took
		time.Sleep(ipc.RepairTime)
		data, err = read()
	}
	var decoded pictures.Picture
	if err == nil {
		decoded, err = pictures.Decode(data)
	}
	if err != nil {
		return &madeImage{order: order, err: err}
	}
	pixels := decoded.Scaled(order.room)
	stretched := func(length int) int { return length * pixels.Rect.Dx() / max(1, order.room.X) } // a small picture is drawn larger
	mount(pixels, stretched(order.corner), max(1, stretched(order.square)))
	return &madeImage{order: order, image: paint.NewImageOp(pixels)}
}

// mount puts a chequered ground behind what is transparent, so that dark and
// light drawings show in either theme, and rounds the corners.
func mount(pixels *image.RGBA, corner, square int) {
	size := pixels.Rect.Size()
	r := float32(min(corner, size.X/2, size.Y/2))
	for y := range size.Y {
		for x := range size.X {
			pixel := pixels.Pix[y*pixels.Stride+4*x:][:4]
			if clearness := int(255 - pixel[3]); clearness > 0 {
				ground := choose((x/square+y/square)%2 == 0, 0xE6, 0xCC)
				for i := range 3 {
					pixel[i] += byte(ground * clearness / 255)
				}
				pixel[3] = 255
			}
			inset := f32.Pt(r-float32(min(x, size.X-1-x))-0.5, r-float32(min(y, size.Y-1-y))-0.5)
			if inset.X > 0 && inset.Y > 0 {
				cover := min(max(r+0.5-length(inset), 0), 1)
				for i := range pixel {
					pixel[i] = byte(float32(pixel[i]) * cover)
				}
			}
		}
	}
}
