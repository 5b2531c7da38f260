package sound

import (
	"encoding/binary"
	"math"
	"math/cmplx"
	"sync/atomic"
)

const (
	sampleRate     = 48000
	bytesPerSample = 2

	// Times are in seconds.
	period = 4.0   // from one chime to the next, the pause included
	attack = 0.003 // a faster rise is heard as a click

	// loudness is the level of a strike's fundamental, where 1 clips.
	loudness = 0.3
	// inaudible is the level below which a sample rounds to zero.
	inaudible = 0.5 / math.MaxInt16
)

// A Chime is what the bell plays.
type Chime int32

// Loud is for an agent that is blocked, and Soft for one that has finished.
const (
	Silent Chime = iota
	Soft
	Loud
)

type strike struct{ at, hertz, level float64 }

// strikes are the loud chime's A5 and the E above it, and the soft one's E below.
var strikes = map[Chime][]strike{Loud: {{0, 880, 1}, {0.18, 1318.51, 1}}, Soft: {{0, 659.26, 0.4}}}

// partials are the tones of one strike, as in a small tuned bell: the higher
// ones die first, and the fundamental beats slowly against its near twin.
var partials = [...]struct{ ratio, level, halfLife float64 }{
	{1, 0.8, 0.18},
	{1.003, 0.2, 0.18},
	{2, 0.3, 0.1},
	{3.01, 0.12, 0.05},
	{4.17, 0.06, 0.025},
}

// synthesise returns one period of the bell as 16-bit little-endian samples.
func synthesise(chime Chime) []byte {
	mix := make([]float32, period*sampleRate)
	for _, strike := range strikes[chime] {
		for _, p := range partials {
			addTone(mix[int(strike.at*sampleRate):], strike.hertz*p.ratio, loudness*strike.level*p.level, p.halfLife)
		}
	}
	data := make([]byte, 0, len(mix)*bytesPerSample)
	for _, sample := range mix {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(sample*math.MaxInt16)))
	}
	return data
}

// addTone adds a dying sine wave. Turning a phasor costs one multiplication a
// sample, so the chime is ready before the device is.
func addTone(mix []float32, hertz, level, halfLife float64) {
	step := cmplx.Rect(math.Exp2(-1/(halfLife*sampleRate)), 2*math.Pi*hertz/sampleRate)
	audible := int(math.Log2(level/inaudible) * halfLife * sampleRate)
	phasor := complex(level, 0)
	for i := range mix[:audible] {
		sample := imag(phasor)
		if i < attack*sampleRate {
			sample *= float64(i) / (attack * sampleRate)
		}
		mix[i] += float32(sample)
		phasor *= step
	}
}

// A loop reads its data over and over.
type loop struct {
	data []byte
	next int
	// read counts the bytes that were read in all.
	read atomic.Int64
}

func (l *loop) Read(p []byte) (int, error) {
	n := copy(p, l.data[l.next:])
	l.next = (l.next + n) % len(l.data)
	l.read.Add(int64(n))
	return n, nil
}
