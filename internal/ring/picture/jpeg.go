package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// An orientation is Exif's code for how a camera was held, from 1 to 8. Zero is upright too.
type orientation uint16

func (o orientation) isSideways() bool { return o >= 5 }

func (o orientation) size(stored image.Point) image.Point {
	if o.isSideways() {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

func (o orientation) upright(stored *image.RGBA) *image.RGBA {
	if o <= 1 {
		return stored
	}
	size := o.size(stored.Rect.Size())
	mirrored := o == 2 || o == 3 || o == 6 || o == 7
	flipped := o == 3 || o == 4 || o == 7 || o == 8
	turned := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := image.Pt(x, y)
			if mirrored {
				from.X = size.X - 1 - x
			}
			if flipped {
				from.Y = size.Y - 1 - y
			}
			from = o.size(from)
			turned.SetRGBA(x, y, stored.RGBAAt(from.X, from.Y))
		}
	}
	return turned
}

// surveyJPEG walks a file's segments, as far as the decoder would.
func surveyJPEG(data []byte) (turn orientation, scans int) {
	const restart, start, end, scan, exif = 0xD0, 0xD8, 0xD9, 0xDA, 0xE1
	for {
		_, data, _ = bytes.Cut(data, []byte{0xFF})
		if len(data) < 3 || data[0] == end {
			return turn, scans
		}
		marker := data[0]
		if marker == 0 || marker == 0xFF || restart <= marker && marker <= start { // these have no length
			continue
		}
		length := min(int(binary.BigEndian.Uint16(data[1:])), len(data)-1)
		if tiff, ok := bytes.CutPrefix(data[3:max(3, 1+length)], []byte("Exif\x00\x00")); ok && marker == exif && turn == 0 {
			turn = orientationIn(tiff)
		}
		if marker == scan {
			scans++
		}
		data = data[1+length:]
	}
}

func orientationIn(tiff []byte) orientation {
	const header, entrySize, tag = 8, 12, 0x0112
	if len(tiff) < header {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(tiff[4:]))
	if directory+2 > int64(len(tiff)) {
		return 0
	}
	entries := tiff[directory+2:]
	for left := order.Uint16(tiff[directory:]); left > 0 && len(entries) >= entrySize; left-- {
		if value := order.Uint16(entries[8:]); order.Uint16(entries) == tag && value <= 8 {
			return orientation(value)
		}
		entries = entries[entrySize:]
	}
	return 0
}
