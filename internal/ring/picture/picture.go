// Package picture reads PNG, JPEG, GIF and WebP within Ring's limits, and
// scales pictures for the window and for results. Its errors never quote a
// file's content, since they may reach the agent.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // each of these registers its format
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/webp" // as above

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// mostScans is several times what JPEG encoders write. The decoder goes over the whole picture for each.
const mostScans = 100

var (
	// ErrOther means that the data is in none of the formats.
	ErrOther = errors.New("it is not a PNG, JPEG, GIF or WebP picture")

	errDamaged = errors.New("the picture is damaged, or of a kind that Ring cannot read")
)

// Info is what a picture's header says.
type Info struct {
	// Format is png, jpeg, gif or webp.
	Format string
	// Size is that of the picture when it is upright.
	Size        image.Point
	orientation orientation
}

// Inspect reads the header alone, and refuses a picture that is past the limit.
func Inspect(data []byte) (Info, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case format != "png" && format != "jpeg" && format != "gif" && format != "webp": // a library may register others
		return Info{}, ErrOther
	case err != nil || config.Width <= 0 || config.Height <= 0:
		return Info{}, errDamaged
	}
	info := Info{Format: format, Size: image.Pt(config.Width, config.Height)}
	if format == "jpeg" {
		var scans int
		info.orientation, scans = surveyJPEG(data)
		info.Size = info.orientation.size(info.Size)
		if scans > mostScans {
			return Info{}, errDamaged
		}
	}
	return info, CheckSize(info.Size)
}

// CheckSize refuses a size that is past the limit.
func CheckSize(size image.Point) error {
	if !ring.IsValidPicture(size.X, size.Y) {
		return fmt.Errorf("it has %d × %d pixels, and the limit is %d megapixels: scale it down", size.X, size.Y, ring.MaxPixels/1_000_000)
	}
	return nil
}

// A Picture is decoded. Of an animation it is the first frame.
type Picture struct {
	Info
	pixels image.Image
}

// Decode checks the header before it takes memory for the pixels.
func Decode(data []byte) (p Picture, err error) {
	p.Info, err = Inspect(data)
	if err != nil {
		return p, err
	}
	defer func() {
		if recover() != nil { // a decoder's fault must not end everyone's rings
			err = errDamaged
		}
	}()
	if p.Format == "webp" {
		data = stillOf(data)
		if _, err := Inspect(data); err != nil { // a frame has a header of its own
			return p, err
		}
	}
	p.pixels, _, err = image.Decode(bytes.NewReader(data))
	if err != nil || p.pixels.Bounds().Empty() {
		return p, errDamaged
	}
	if p.Format == "webp" {
		widenRange(p.pixels)
	}
	p.Size = p.orientation.size(p.pixels.Bounds().Size())
	return p, nil
}

// Within is Filling, but never larger than size.
func Within(size, room image.Point) image.Point {
	return Filling(size, image.Pt(min(size.X, room.X), min(size.Y, room.Y)))
}

// Filling is the largest size of the same shape that fits in room.
func Filling(size, room image.Point) image.Point {
	scale := min(float64(room.X)/float64(size.X), float64(room.Y)/float64(size.Y))
	return image.Pt(max(1, int(float64(size.X)*scale+0.5)), max(1, int(float64(size.Y)*scale+0.5)))
}
