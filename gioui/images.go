package gioui

import (
	"fmt"
	"image"
	"runtime/debug"
	"time"

	"gioui.org/f32"
	"golang.org/x/image/draw"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
	pictures "github.com/ring-mcp/ring-mcp/internal/ring/picture"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const (
	// keptPixels is how many stay decoded for pictures that are out of sight.
	keptPixels = 8 << 20
	// tallestImage bounds the memory for a long picture, which is stretched beyond it.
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
	wanted []imageJob // by the last frame
	busy   bool
}

// An imageKey names a figure in its tab or enlarged. The two are kept apart, so
// that the small one is still there when the large one closes.
type imageKey struct {
	figure
	large bool
}

type imageJob struct {
	imageKey
	room   image.Point
	corner int
	square int // of the pattern behind what is transparent
}

type madeImage struct {
	job    imageJob
	pixels *image.RGBA
	err    error
}

// drawImage draws a figure in the middle of box, or says why it never will.
func (c *canvas) drawImage(key imageKey, box image.Rectangle, corner int) error {
	job := imageJob{key, image.Pt(box.Dx(), min(box.Dy(), tallestImage)), corner, c.Dp(checkerSize)}
	c.images.wanted = append(c.images.wanted, job)
	made := c.images.made[key]
	if made == nil { // the small one stands in
		made = c.images.made[imageKey{figure: key.figure}]
	}
	if made == nil || box.Empty() {
		return nil
	}
	if made.err != nil {
		return made.err
	}
	c.scene.Show(made.pixels, centredIn(box, pictures.Filling(made.pixels.Rect.Size(), box.Size())))
	return nil
}

func (c *canvas) drawImageProblem(err error, frame image.Rectangle) {
	inside := frame.Inset(c.Dp(smallGap))
	lines := typeset.Frame{Width: inside.Dx(), LineHeight: c.Dp(smallText.leading), Justified: true, Align: typeset.Center}
	text := c.set(lines, c.span(fmt.Sprintf("Not shown: %c.", err), smallText, c.muted))
	c.paragraph(text, image.Pt(inside.Min.X, max(inside.Min.Y, centred(inside, text.Size.Y))), inside)
}

// LoadImages starts on the next picture that the last frame lacked, once its tab's text is on the screen.
func (v *View) LoadImages() {
	if job, ok := v.images.takeJob(); ok {
		id := job.tab.ID
		go func() {
			made := job.run(id, v.readAttachment)
			v.finished <- func() { v.images.keep(made, v.model.IsOpen) }
			debug.FreeOSMemory() // or the window would keep the full-size pixels' memory while it waits
		}()
	}
}

// takeJob returns no other until keep has had the result.
func (all *images) takeJob() (imageJob, bool) {
	for _, job := range all.wanted {
		made := all.made[job.imageKey]
		if !all.busy && job.tab.Seen && (made == nil || made.job != job && made.err == nil) {
			all.busy = true
			return job, true
		}
	}
	return imageJob{}, false
}

func (all *images) keep(made *madeImage, isOpen func(*tabs.Tab) bool) {
	all.busy = false
	inSight := map[imageKey]bool{}
	for _, job := range all.wanted {
		inSight[job.imageKey] = true
	}
	kept := map[imageKey]*madeImage{made.job.imageKey: made}
	pixels := 0
	for key, other := range all.made {
		if !inSight[key] && other.pixels != nil {
			pixels += other.pixels.Rect.Dx() * other.pixels.Rect.Dy()
		}
		if kept[key] == nil && (inSight[key] || isOpen(key.tab) && pixels <= keptPixels) {
			kept[key] = other
		}
	}
	all.made = kept
}

func (job imageJob) run(id string, readAttachment attachmentReader) *madeImage {
	read := func() ([]byte, error) {
		if job.pasted.IsPicture() {
			return pasted.Read(job.pasted)
		}
		return readAttachment(id, job.Index, ring.MaxFileBytes)
	}
	data, err := read()
	if err != nil { // the daemon may be putting back what a cleaner of temp files has deleted
		time.Sleep(ipc.RepairTime)
		data, err = read()
	}
	var decoded pictures.Picture
	if err == nil {
		decoded, err = pictures.Decode(data)
	}
	if err != nil {
		return &madeImage{job: job, err: err}
	}
	pixels := decoded.Scaled(job.room)
	if size := pictures.Filling(pixels.Rect.Size(), job.room); size != pixels.Rect.Size() { // a small picture is drawn larger
		small := pixels
		pixels = image.NewRGBA(image.Rectangle{Max: size})
		draw.ApproxBiLinear.Scale(pixels, pixels.Rect, small, small.Rect, draw.Src, nil)
	}
	addCheckers(pixels, job.square)
	roundCorners(pixels, job.corner)
	return &madeImage{job: job, pixels: pixels}
}

// addCheckers fills in what is transparent, so that dark and light drawings show in either theme.
func addCheckers(pixels *image.RGBA, square int) {
	greys := [2]int{0xE6, 0xCC}
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			pixel := pixels.Pix[y*pixels.Stride+4*x:][:4]
			if clearness := int(255 - pixel[3]); clearness > 0 {
				for i := range 3 {
					pixel[i] += byte(greys[(x/square+y/square)%2] * clearness / 255)
				}
				pixel[3] = 255
			}
		}
	}
}

func roundCorners(pixels *image.RGBA, corner int) {
	size := pixels.Rect.Size()
	corner = min(corner, size.X/2, size.Y/2)
	r := float32(corner)
	for y := range corner {
		for x := range corner {
			cover := min(max(r+0.5-length(f32.Pt(r-float32(x)-0.5, r-float32(y)-0.5)), 0), 1)
			right, bottom := size.X-1-x, size.Y-1-y
			for _, at := range []image.Point{{x, y}, {right, y}, {x, bottom}, {right, bottom}} {
				pixel := pixels.Pix[at.Y*pixels.Stride+4*at.X:][:4]
				for i := range pixel {
					pixel[i] = byte(float32(pixel[i]) * cover)
				}
			}
		}
	}
}
