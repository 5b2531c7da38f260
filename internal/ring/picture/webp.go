package picture

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
)

// stillOf makes a WebP file of an animation's first frame, since the decoder
// reads no animations. Any other file is returned as it is.
func stillOf(data []byte) []byte {
	const fileHeader, chunkHeader, frameHeader, hasAlpha = 12, 8, 16, 0x10
	for rest := data[fileHeader:]; len(rest) >= chunkHeader; {
		length := int64(binary.LittleEndian.Uint32(rest[4:]))
		if length > int64(len(rest)-chunkHeader) {
			break
		}
		if string(rest[:4]) != "ANMF" || length < frameHeader+chunkHeader {
			rest = rest[min(int64(len(rest)), chunkHeader+length+length%2):]
			continue
		}
		frame := rest[chunkHeader:][:length]
		size, chunks := frame[6:12], frame[frameHeader:]
		if string(chunks[:4]) == "ALPH" {
			chunks = slices.Concat([]byte("VP8X"), []byte{10, 0, 0, 0, hasAlpha, 0, 0, 0}, size, chunks)
		}
		return slices.Concat(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(4+len(chunks))), []byte("WEBP"), chunks)
	}
	return data
}

// widenRange corrects a lossy WebP. Its levels are video's, from 16 to 235 or
// 240, but the decoder passes them off as JPEG's, which turns white to grey.
func widenRange(pixels image.Image) {
	var planes *image.YCbCr
	switch pixels := pixels.(type) {
	case *image.YCbCr:
		planes = pixels
	case *image.NYCbCrA:
		planes = &pixels.YCbCr
	default:
		return
	}
	widen := func(plane []byte, zero, span, newZero float64) {
		var levels [256]byte
		for i := range levels {
			levels[i] = byte(min(max(math.Round((float64(i)-zero)*255/span+newZero), 0), 255))
		}
		for i, level := range plane {
			plane[i] = levels[level]
		}
	}
	widen(planes.Y, 16, 219, 0)
	widen(planes.Cb, 128, 224, 128)
	widen(planes.Cr, 128, 224, 128)
}
