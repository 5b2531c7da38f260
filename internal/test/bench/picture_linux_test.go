package bench

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// screenshot saves a 4K PNG of about 3 MB, as a busy screen makes, and returns its path.
func (r *rig) screenshot() string {
	pixels := image.NewRGBA(image.Rect(0, 0, 3840, 2160))
	random := rand.New(rand.NewPCG(1, 1))
	for i := range pixels.Pix {
		pixels.Pix[i] = 255
		if isPhoto := i < len(pixels.Pix)/8; isPhoto && i%4 != 3 {
			pixels.Pix[i] = byte(random.Uint32())
		}
	}
	var file bytes.Buffer
	desk.Must(r.T, png.Encode(&file, pixels))
	path := r.Project + "/screenshot.png"
	r.write(path, file.String())
	return path
}
