//go:build !darwin

package desktop

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"image/png"
	"slices"
	"testing"
)

func dibOf(size uint32, height int32, depth uint16, compression uint32, rest string) []byte {
	header, _ := binary.Append(nil, binary.LittleEndian, bitmapInfoHeader{Size: size, Width: 1, Height: height, BitCount: depth, Compression: compression})
	return append(header, rest...)
}

const dibMasks = "\x00\x00\xFF\x00" + "\x00\xFF\x00\x00" + "\xFF\x00\x00\x00"

// dibs are red above blue, with an alpha of zero where they have one.
var dibs = map[string][]byte{
	"24 bits, padded":      dibOf(40, 2, 24, 0, "\xFF\x00\x00.\x00\x00\xFF."),
	"32 bits, top down":    dibOf(40, -2, 32, 0, "\x00\x00\xFF\x00\xFF\x00\x00\x00"),
	"a screenshot's masks": dibOf(40, 2, 32, 3, dibMasks+"\xFF\x00\x00\x00\x00\x00\xFF\x00"),
	"a V5 header":          dibOf(124, 2, 32, 3, dibMasks+string(make([]byte, 72))+"\xFF\x00\x00\x00\x00\x00\xFF\x00"),
	"16 bits":              dibOf(40, 2, 16, 0, "\x1F\x00..\x00\x7C.."),
}

func TestBitmapsBecomeOpaquePNGs(t *testing.T) {
	for name, dib := range dibs {
		data, err := pngOfDIB(dib)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got, err := png.Decode(bytes.NewReader(data))
		if err != nil || got.At(0, 0) != (color.RGBA{255, 0, 0, 255}) || got.At(0, 1) != (color.RGBA{0, 0, 255, 255}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
		if _, err := pngOfDIB(slices.Clip(dib[:len(dib)-1])); err == nil {
			t.Errorf("%s: one that is cut off was taken", name)
		}
	}
}

func FuzzDIB(f *testing.F) {
	for _, dib := range dibs {
		f.Add(dib)
	}
	f.Fuzz(func(t *testing.T, dib []byte) {
		if data, err := pngOfDIB(dib); err == nil {
			if _, err := png.DecodeConfig(bytes.NewReader(data)); err != nil {
				t.Error(err)
			}
		}
	})
}
