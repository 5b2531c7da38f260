package bench

import (
	"bytes"
	"encoding/binary"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const (
	bytesPerPixel = 4
	// rounding is how many levels of a colour Ring's two renderers may differ by.
	rounding = 8
	// settleTime is ample for any window to finish drawing once it has begun.
	settleTime = 1500 * time.Millisecond
	// pollEvery is the resolution of every time that is read from the screen.
	pollEvery = 250 * time.Microsecond
)

// A screen is Xvfb's live pixels.
type screen []byte

// mapScreen maps an XWD file: a header, a colour table, then the pixels.
func mapScreen(b *testing.B, path string) screen {
	file, err := os.Open(path)
	desk.Must(b, err)
	defer file.Close()
	info, err := file.Stat()
	desk.Must(b, err)
	data, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	desk.Must(b, err)
	const colourCountAt, colourSize = 76, 12
	return data[binary.BigEndian.Uint32(data)+binary.BigEndian.Uint32(data[colourCountAt:])*colourSize:]
}

// pixel leaves out the fourth byte, which is not shown.
func (s screen) pixel(at int) uint32 { return binary.LittleEndian.Uint32(s[at:]) & 0xffffff }

// difference is that of the colour in which two pixels differ most.
func difference(a, b uint32) (most int) {
	for shift := 0; shift < 24; shift += 8 {
		level, other := int(byte(a>>shift)), int(byte(b>>shift))
		most = max(most, level-other, other-level)
	}
	return most
}

// A fingerprint is a sample of the pixels that draw one text: colours by place.
type fingerprint map[int]uint32

// A presenter puts text on the screen, and returns what takes it away again.
type presenter func(text string) (remove func())

// fingerprint shows the text, and then the same words backwards. The pixels
// that differ belong to the text, so an empty window or a title bar never
// passes for it. These two runs also warm the caches.
func (r *rig) fingerprint(show presenter, text string) fingerprint {
	picture := func(text string) screen {
		before := slices.Clone(r.screen)
		defer show(text)()
		r.Await("a window", func() bool { return !bytes.Equal(before, r.screen) })
		time.Sleep(settleTime)
		return slices.Clone(r.screen)
	}
	other, wanted := picture(backwards(text)), picture(text)
	var places []int
	for at := 0; at < len(wanted); at += bytesPerPixel {
		if difference(wanted.pixel(at), other.pixel(at)) > 4*rounding {
			places = append(places, at)
		}
	}
	const samples = 200
	if len(places) < samples {
		r.T.Fatalf("only %d pixels depend on the text %.40q", len(places), text)
	}
	sample := fingerprint{}
	for i := range samples {
		at := places[i*len(places)/samples]
		sample[at] = wanted.pixel(at)
	}
	return sample
}

// backwards reverses the words of each line. The first stays, as it may be a Markdown mark.
func backwards(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		words := strings.Split(line, " ")
		slices.Reverse(words[1:])
		lines[i] = strings.Join(words, " ")
	}
	return strings.Join(lines, "\n")
}

// shows allows a tenth to differ, for a caret or a clock.
func (s screen) shows(text fingerprint) bool {
	wrong := 0
	for at, colour := range text {
		if difference(s.pixel(at), colour) > rounding {
			wrong++
		}
	}
	return wrong*10 <= len(text)
}

// untilShown returns the milliseconds from act to the text being on the screen.
func (r *rig) untilShown(text fingerprint, act func()) float64 {
	r.T.Helper()
	if r.screen.shows(text) {
		r.T.Fatal("the text is on the screen before it was asked for")
	}
	return timed(func() {
		act()
		r.watch("the text to be on the screen", func() bool { return r.screen.shows(text) })
	})
}

// watch is Await at a finer grain than time.Sleep has.
func (r *rig) watch(what string, holds func() bool) {
	r.T.Helper()
	pause := syscall.NsecToTimespec(pollEvery.Nanoseconds())
	for deadline := time.Now().Add(desk.Patience); !holds(); _ = syscall.Nanosleep(&pause, nil) {
		if time.Now().After(deadline) {
			r.T.Fatalf("gave up waiting for %s", what)
		}
	}
}
