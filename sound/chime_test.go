package sound

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"math/cmplx"
	"testing"

	"pgregory.net/rapid"
)

// decode turns 16-bit samples into levels between -1 and 1.
func decode(data []byte) []float64 {
	samples := make([]float64, len(data)/bytesPerSample)
	for i := range samples {
		samples[i] = float64(int16(binary.LittleEndian.Uint16(data[i*bytesPerSample:]))) / math.MaxInt16
	}
	return samples
}

func peak(samples []float64) (level float64) {
	for _, sample := range samples {
		level = max(level, math.Abs(sample))
	}
	return level
}

// maxClick is above the chime's own score, and below that of a cut made at a
// hundredth of full scale.
const maxClick = 0.01

// click scores the sharpest edge. Repeated differences remove the chime's
// tones, which are low, and leave what is sudden.
func click(samples []float64) float64 {
	const order = 4
	edges := append([]float64{}, samples...)
	for range order {
		for i := range len(edges) - 1 {
			edges[i] = edges[i+1] - edges[i]
		}
		edges = edges[:len(edges)-1]
	}
	return peak(edges)
}

func TestChimeIsLoudWithoutClipping(t *testing.T) {
	if level := peak(decode(synthesise(Loud))); level < 0.4 || level > 0.8 {
		t.Errorf("the peak is %.2f of full scale, want 0.4 to 0.8", level)
	}
}

func TestChimeSoundsAtOnceAndEndsInAPause(t *testing.T) {
	samples := decode(synthesise(Loud))
	if level := peak(samples[:sampleRate/500]); level < 0.1 {
		t.Errorf("the first 2 ms reach only %.3f", level)
	}
	if level := peak(samples[len(samples)-sampleRate:]); level != 0 {
		t.Errorf("the last second reaches %f, want silence", level)
	}
}

func TestChimeRepeatsWithoutClicks(t *testing.T) {
	twice := decode(bytes.Repeat(synthesise(Loud), 2))
	if score := click(twice); score > maxClick {
		t.Errorf("the chime has a click of %.4f", score)
	}
	clear(twice[sampleRate/2:])
	if score := click(twice); score <= maxClick {
		t.Errorf("a chime that is cut off scores only %.4f, so the measure misses clicks", score)
	}
}

func TestStrikesAreInTune(t *testing.T) {
	samples := decode(synthesise(Loud))
	for _, strike := range strikes[Loud] {
		strength := func(hertz float64) float64 {
			var sum complex128
			for i, sample := range samples[int(strike.at*sampleRate):][:sampleRate/10] {
				sum += cmplx.Rect(sample, 2*math.Pi*hertz*float64(i)/sampleRate)
			}
			return cmplx.Abs(sum)
		}
		semitone := math.Exp2(1.0 / 12)
		note, beside := strength(strike.hertz), max(strength(strike.hertz*semitone), strength(strike.hertz/semitone))
		if note < 5*beside {
			t.Errorf("%v Hz has strength %.0f, and a semitone beside it %.0f", strike.hertz, note, beside)
		}
	}
}

func TestLoopRepeatsWhateverTheReadSizes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Byte(), 1, 20).Draw(t, "data")
		l := &loop{data: data}
		var got bytes.Buffer
		for _, size := range rapid.SliceOf(rapid.Int64Range(0, 50)).Draw(t, "sizes") {
			if _, err := io.CopyN(&got, l, size); err != nil {
				t.Fatal(err)
			}
		}
		if want := bytes.Repeat(data, got.Len())[:got.Len()]; !bytes.Equal(got.Bytes(), want) {
			t.Fatalf("read %v, want %v", got.Bytes(), want)
		}
	})
}

func BenchmarkSynthesise(b *testing.B) {
	for b.Loop() {
		synthesise(Loud)
	}
}

func TestTheSoftChimeIsUnderHalfAsLoud(t *testing.T) {
	if soft, loud := peak(decode(synthesise(Soft))), peak(decode(synthesise(Loud))); soft < 0.1 || soft > loud/2 {
		t.Errorf("its peak is %v, against %v", soft, loud)
	}
}
