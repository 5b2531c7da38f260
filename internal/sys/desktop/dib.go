//go:build !darwin

package desktop

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math/bits"

	"github.com/ring-mcp/ring-mcp/internal/ring/picture"
)

// bitmapInfoHeader is Windows' BITMAPINFOHEADER, with which its later headers begin.
type bitmapInfoHeader struct {
	Size                     uint32
	Width, Height            int32
	Planes, BitCount         uint16
	Compression, SizeImage   uint32
	XPerMeter, YPerMeter     int32
	ColorsUsed, ColorsNeeded uint32
}

// pngOfDIB converts a bitmap of 16, 24 or 32 bits a pixel. It ignores the alpha
// byte, which screenshots leave at zero; x/image/bmp does not read their kind.
func pngOfDIB(dib []byte) ([]byte, error) {
	const withMasks, masksAt, masksSize = 3, 40, 12
	var h bitmapInfoHeader
	_, err := binary.Decode(dib, binary.LittleEndian, &h)
	isPlain := h.Compression == 0 || h.Compression == withMasks && len(dib) >= masksAt+masksSize
	if err != nil || !isPlain || h.BitCount != 16 && h.BitCount != 24 && h.BitCount != 32 {
		return nil, errClipboardPicture
	}
	width, height := int(h.Width), max(int(h.Height), -int(h.Height))
	if err := picture.CheckSize(image.Pt(width, height)); err != nil {
		return nil, err
	}
	masks := [3]uint32{0xFF0000, 0xFF00, 0xFF}
	start := int(h.Size)
	if h.Compression == withMasks {
		_, _ = binary.Decode(dib[masksAt:], binary.LittleEndian, &masks) // the length was checked
		start = max(start, masksAt+masksSize)
	} else if h.BitCount == 16 {
		masks = [3]uint32{0x7C00, 0x3E0, 0x1F}
	}
	start += 4 * int(h.ColorsUsed)
	depth := int(h.BitCount) / 8
	stride := (width*depth + 3) &^ 3
	if start+stride*height > len(dib) || min(masks[0], masks[1], masks[2]) == 0 {
		return nil, errClipboardPicture
	}

	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row := y
		if h.Height > 0 { // it is stored from the bottom up
			row = height - 1 - y
		}
		convertRow(pixels.Pix[y*pixels.Stride:], dib[start+row*stride:][:width*depth], depth, masks)
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, pixels)
	return out.Bytes(), err
}

func convertRow(to, from []byte, depth int, masks [3]uint32) {
	for ; len(from) > 0; to, from = to[4:], from[depth:] {
		var stored [4]byte
		copy(stored[:], from[:depth])
		value := binary.LittleEndian.Uint32(stored[:])
		for i, mask := range masks {
			shift := bits.TrailingZeros32(mask)
			to[i] = byte((value & mask >> shift) * 255 / (mask >> shift))
		}
		to[3] = 255
	}
}
