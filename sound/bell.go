// Package sound makes the bell and plays it. It is the only user of oto.
package sound

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
)

const (
	// faultPoll is how often a sounding device is asked whether it still works,
	// since oto tells nobody.
	faultPoll = 500 * time.Millisecond
	// strikesSize is the first half second of the chime, in bytes.
	strikesSize = sampleRate * bytesPerSample / 2
	// openTimeout is how long Check waits for a device.
	openTimeout = 2 * time.Second
)

// A Bell repeats a chime while it is on. Only its own goroutine touches the
// device, so a missing or stuck one holds up nobody else.
type Bell struct {
	chime      atomic.Int32
	turnedDown atomic.Int32 // from full volume, in percent
	changed    chan struct{}
	sounding   atomic.Bool
	taken      chan struct{}
}

// NewBell returns a silent bell at once. The device opens in the background.
func NewBell() *Bell {
	b := silentBell()
	go func() {
		b.play()
		b.retry(b.playInChild)
	}()
	return b
}

func silentBell() *Bell { return &Bell{changed: make(chan struct{}, 1), taken: make(chan struct{}, 1)} }

// Taken gets a value once the device has taken both strikes of a chime.
func (b *Bell) Taken() <-chan struct{} { return b.taken }

func (b *Bell) wanted() Chime { return Chime(b.chime.Load()) }

// Set fades out the chime that sounds, and starts another from its first strike. It never blocks.
func (b *Bell) Set(chime Chime) {
	if Chime(b.chime.Swap(int32(chime))) == chime {
		return
	}
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// SetVolume takes a percentage. It applies from the next time that the bell is turned on.
func (b *Bell) SetVolume(percent int) { b.turnedDown.Store(int32(100 - percent)) }

// gain is the volume squared, so that equal steps sound about equal.
func (b *Bell) gain() float64 {
	volume := float64(100-b.turnedDown.Load()) / 100
	return volume * volume
}

// FadeOut turns the bell off and gives the sound a moment to end. Call it just
// before the program exits, which would otherwise cut a strike with a click.
func (b *Bell) FadeOut() {
	b.Set(Silent)
	if b.sounding.Load() {
		time.Sleep(fadeOut)
	}
}

// play runs until the device fails. Check is what reports that.
func (b *Bell) play() {
	d, err := openDevice()
	if err != nil {
		return
	}
	chimes := map[Chime][]byte{Loud: synthesise(Loud), Soft: synthesise(Soft)}
	// A chime that is queued before the device runs has no silence ahead of it.
	select {
	case <-b.changed:
	case <-d.ready:
	}
	for {
		if b.wanted() == Silent && d.Suspend() != nil {
			return
		}
		if chime := b.waitUntilOn(); b.ring(d, chime, chimes[chime]) != nil {
			return
		}
	}
}

// ring repeats the chime until another is wanted or the device fails.
func (b *Bell) ring(d device, chime Chime, samples []byte) error {
	source := &loop{data: samples}
	player := d.NewPlayer(source)
	player.SetVolume(b.gain())
	player.Play()
	defer player.Pause()
	if err := d.Resume(); err != nil {
		return err
	}
	b.sounding.Store(true)
	defer b.sounding.Store(false)
	for b.wanted() == chime {
		select {
		case <-b.changed:
		case <-time.After(faultPoll):
		}
		if err := d.Err(); err != nil {
			return err
		}
		if len(b.taken) == 0 && source.read.Load()-int64(player.BufferedSize()) >= strikesSize {
			b.taken <- struct{}{}
		}
	}
	player.SetVolume(0) // oto ramps to a new volume, where a pause would click
	time.Sleep(fadeOut)
	return nil
}

func (b *Bell) waitUntilOn() Chime {
	for {
		if chime := b.wanted(); chime != Silent {
			return chime
		}
		<-b.changed
	}
}

// Check reports why the bell cannot be played, within a few seconds.
func Check() error {
	d, err := openDevice()
	if err == nil {
		select {
		case <-d.ready:
			err = d.Err()
		case <-time.After(openTimeout):
			return fmt.Errorf("the audio device did not open within %v", openTimeout)
		}
	}
	if err != nil {
		return fmt.Errorf("no audio device could be opened: %w", err)
	}
	return nil
}

type device struct {
	*oto.Context
	ready <-chan struct{}
}

// openDevice is shared because oto allows one context per process.
var openDevice = sync.OnceValues(func() (device, error) {
	if err := prepareDriver(); err != nil {
		return device{}, err
	}
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:   sampleRate,
		ChannelCount: 1,
		Format:       oto.FormatSignedInt16LE,
	})
	return device{context, ready}, err
})
