package desktop

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/jezek/xgb/xproto"
)

// A pixelFormat is how a screen stores a pixel.
type pixelFormat struct {
	depth byte
	size  int // in bytes
	// levels holds, for red, green and blue, the bits that stand for each level.
	levels [3][256]uint32
}

func formatOf(setup *xproto.SetupInfo, screen xproto.ScreenInfo) (*pixelFormat, error) {
	f := &pixelFormat{depth: screen.RootDepth}
	for _, format := range setup.PixmapFormats {
		if format.Depth == f.depth {
			f.size = int(format.BitsPerPixel) / 8
		}
	}
	if f.size != 2 && f.size != 4 || setup.ImageByteOrder != xproto.ImageOrderLSBFirst {
		return nil, fmt.Errorf("its pixels have %d bits, and Ring needs 16 or 32 in little-endian order", 8*f.size)
	}
	visual := rootVisual(screen)
	for colour, mask := range []uint32{visual.RedMask, visual.GreenMask, visual.BlueMask} {
		shift := bits.TrailingZeros32(mask)
		for level := range uint32(256) {
			f.levels[colour][level] = (level*(mask>>shift) + 127) / 255 << shift
		}
	}
	return f, nil
}

func rootVisual(screen xproto.ScreenInfo) xproto.VisualInfo {
	for _, depth := range screen.AllowedDepths {
		for _, visual := range depth.Visuals {
			if visual.VisualId == screen.RootVisual {
				return visual
			}
		}
	}
	return xproto.VisualInfo{}
}

// convert turns a row of RGBA pixels into the screen's.
func (f *pixelFormat) convert(to, from []byte) {
	for ; len(from) >= 4; from = from[4:] {
		pixel := f.levels[0][from[0]] | f.levels[1][from[1]] | f.levels[2][from[2]]
		if f.size == 2 {
			binary.LittleEndian.PutUint16(to, uint16(pixel))
		} else {
			binary.LittleEndian.PutUint32(to, pixel)
		}
		to = to[f.size:]
	}
}
