package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// samples are 40 by 20, red on the left and blue on the right.
func samples(tb testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*.*")
	files := map[string][]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files[filepath.Base(path)] = data
	}
	if len(files) == 0 {
		tb.Fatal("there are no samples")
	}
	return files
}

func isRed(c color.RGBA) bool  { return c.R > 245 && c.B < 10 }
func isBlue(c color.RGBA) bool { return c.B > 245 && c.R < 10 }

func TestEveryFormatIsRead(t *testing.T) {
	for name, data := range samples(t) {
		p, err := Decode(data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		small := p.Scaled(image.Pt(20, 20))
		if small.Rect.Size() != image.Pt(20, 10) || !isRed(small.RGBAAt(4, 5)) || !isBlue(small.RGBAAt(16, 5)) {
			t.Errorf("%s: %v, from %v to %v", name, small.Rect, small.At(4, 5), small.At(16, 5))
		}
	}
}

func TestAPhotoIsTurnedUpright(t *testing.T) {
	stored := image.NewRGBA(image.Rect(0, 0, 64, 32))
	draw.Draw(stored, image.Rect(0, 0, 16, 16), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, stored, nil); err != nil {
		t.Fatal(err)
	}
	// Where Exif says that the stored top left corner belongs.
	for turn, corner := range map[byte]image.Point{1: {4, 4}, 2: {60, 4}, 3: {60, 28}, 4: {4, 28}, 5: {4, 4}, 6: {28, 4}, 7: {28, 60}, 8: {4, 60}} {
		exif := []byte("\xFF\xE1\x00\x1EExif\x00\x00MM\x00\x2A\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00?\x00\x00")
		exif[len(exif)-3] = turn
		p, err := Decode(slices.Concat(file.Bytes()[:2], exif, file.Bytes()[2:]))
		if err != nil {
			t.Fatal(err)
		}
		if upright := p.Scaled(image.Pt(99, 99)); !isRed(upright.RGBAAt(corner.X, corner.Y)) || (p.Size.X == 32) != (turn >= 5) {
			t.Errorf("orientation %d: size %v, and %v at %v", turn, p.Size, upright.At(corner.X, corner.Y), corner)
		}
	}
}

func TestABombIsRefusedBeforeItTakesMemory(t *testing.T) {
	all := samples(t)
	gif := slices.Clone(all["animated.gif"])
	copy(gif[6:], "\xFF\xFF\xFF\xFF")
	frame := slices.Clone(all["lossless.webp"][12:])
	binary.LittleEndian.PutUint32(frame[9:], 1<<28-1) // 16384 by 16384
	riff := func(chunks ...[]byte) []byte {
		body := slices.Concat(chunks...)
		return slices.Concat(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(4+len(body))), []byte("WEBP"), body)
	}
	smallCanvas := []byte("VP8X\x0A\x00\x00\x00\x00\x00\x00\x00\x09\x00\x00\x09\x00\x00")
	animation := slices.Concat(binary.LittleEndian.AppendUint32([]byte("ANMF"), uint32(16+len(frame))), make([]byte, 16), frame)
	photo := all["progressive.jpg"]
	lastScan := photo[bytes.LastIndex(photo, []byte{0xFF, 0xDA}) : len(photo)-2]
	for name, data := range map[string][]byte{
		"a huge GIF":                     gif,
		"a huge WebP":                    riff(frame),
		"a huge frame in a small canvas": riff(smallCanvas, frame),
		"and in a small animation":       riff(smallCanvas, animation),
		"a JPEG of endless scans":        slices.Concat(photo[:len(photo)-2], bytes.Repeat(lastScan, 1000), photo[len(photo)-2:]),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(data)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; err == nil || errors.Is(err, ErrOther) || taken > 1<<20 {
			t.Errorf("%s: took %d bytes, and gave %v", name, taken, err)
		}
	}
	if _, err := Inspect(gif); !strings.Contains(err.Error(), "50 megapixels") {
		t.Errorf("the limit is not named: %v", err)
	}
}

func TestShrinkingKeepsAFlatColour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := image.NewRGBA(image.Rect(3, 5, 3+rapid.IntRange(1, 9000).Draw(t, "width"), 5+rapid.IntRange(1, 12).Draw(t, "height")))
		ink := color.RGBA{10, 128, 255, 255}
		draw.Draw(from, from.Rect, image.NewUniform(ink), image.Point{}, draw.Src)
		to := shrink(from, image.Pt(rapid.IntRange(1, from.Rect.Dx()).Draw(t, "x"), rapid.IntRange(1, from.Rect.Dy()).Draw(t, "y")))
		if !bytes.Equal(to.Pix, bytes.Repeat([]byte{10, 128, 255, 255}, len(to.Pix)/4)) {
			t.Fatal("a pixel has another colour")
		}
	})
}

func TestFit(t *testing.T) {
	encode := func(width, height int, noisy bool) []byte {
		pixels := image.NewGray(image.Rect(0, 0, width, height))
		if noisy {
			_, _ = rand.NewChaCha8([32]byte{}).Read(pixels.Pix)
		}
		var file bytes.Buffer
		if err := png.Encode(&file, pixels); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	small := encode(30, 20, false)
	if same, _, _ := Fit(small, 200, 1000); !bytes.Equal(same, small) {
		t.Error("a picture that fits was changed")
	}
	for mimeType, data := range map[string][]byte{"image/png": encode(900, 300, false), "image/jpeg": encode(600, 200, true)} {
		fitted, kind, err := Fit(data, 300, 5000)
		info, _ := Inspect(fitted)
		if err != nil || kind != mimeType || "image/"+info.Format != kind || len(fitted) > 5000 || info.Size.X > 300 || info.Size.X < 100 {
			t.Errorf("%s: %s of %d bytes and %v, %v", mimeType, kind, len(fitted), info.Size, err)
		}
	}
	for _, limit := range []int{-5, 0, 100} {
		if _, _, err := Fit(encode(600, 200, true), 300, limit); !errors.Is(err, errNoRoom) {
			t.Errorf("in %d bytes: %v", limit, err)
		}
	}
	if _, _, err := Fit(small[:len(small)-20], 200, 1000); err == nil {
		t.Error("a damaged picture would go to the model")
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if info, err := Inspect(data); err != nil || info.Size.X*info.Size.Y > 1<<20 {
			return
		}
		if p, err := Decode(data); err == nil && !p.Scaled(image.Pt(9, 7)).Rect.In(image.Rect(0, 0, 9, 7)) {
			t.Error("it is larger than its room")
		}
	})
}
