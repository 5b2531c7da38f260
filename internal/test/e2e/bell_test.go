//go:build linux && desktop

package e2e

import (
	"encoding/binary"
	"fmt"
	"math"
	"net"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const recordingRate = 16000

// A recording is what the desk's speakers have played, as 16-bit samples.
type recording struct {
	desk          *desk.Desk
	server, parec *desk.Process
}

func recordSpeakers(d *desk.Desk) recording {
	d.T.Helper()
	server := d.StartSpeakers()
	r := recording{d, server, d.Start(d.Command("parec", "--device=speakers.monitor", "--format=s16le", "--channels=1", "--rate=16000", "--latency-msec=50"))}
	d.Await("the recording to start", func() bool { return r.seconds() > 0 })
	return r
}

func (r recording) seconds() float64 { return float64(len(r.parec.Out.String())/2) / recordingRate }

// peak is the highest level in the second that follows from, where 1 clips.
func (r recording) peak(from float64) (level float64) {
	r.desk.T.Helper()
	r.desk.Await("the recording to go on", func() bool { return r.seconds() > from+1 })
	samples := []byte(r.parec.Out.String())[2*int(from*recordingRate):]
	for i := range recordingRate {
		level = max(level, math.Abs(float64(int16(binary.LittleEndian.Uint16(samples[2*i:]))))/math.MaxInt16)
	}
	return level
}

// next finds the first second, from the given one on, whose peak is as wanted.
func (r recording) next(from float64, what string, wanted func(peak float64) bool) float64 {
	r.desk.T.Helper()
	r.desk.Await(what, func() bool {
		from++
		return wanted(r.peak(from - 1))
	})
	return from - 1
}

func loud(peak float64) bool { return peak > 0.1 && peak < 0.99 }

func quiet(peak float64) bool { return peak < 0.01 }

// bellChildren lists the processes that play the bell after a device has failed.
func bellChildren(d *desk.Desk) []int {
	return slices.DeleteFunc(d.Processes(""), func(pid int) bool {
		arguments, _ := os.ReadFile(fmt.Sprint("/proc/", pid, "/cmdline"))
		return !strings.HasSuffix(string(arguments), "\x00--bell\x00")
	})
}

func TestTheBellReturnsEachTimeTheSoundServerDoes(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	speakers := recordSpeakers(d)
	call := d.Client().Ring(titled("Done"))
	speakers.next(0, "the bell", loud)
	for range 2 {
		speakers.server.Stop()
		speakers = recordSpeakers(d)
		speakers.next(0, "the bell to come back", loud)
	}
	d.Answer("heard it")
	call.Expect("User answered: heard it")
	d.Await("the bell's process to end", func() bool { return len(bellChildren(d)) == 0 })
}

func TestTheBellFindsALateSoundServerAndEndsWithItsWindow(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Client().Ring(titled("Done"))
	d.AwaitReady(1)
	speakers := recordSpeakers(d)
	speakers.next(0, "the bell", loud)

	d.Key("ctrl+m")
	d.Await("a mute to end the bell's process", func() bool { return len(bellChildren(d)) == 0 })
	d.Key("ctrl+m")
	var children []int
	d.Await("the bell's next process", func() bool {
		children = bellChildren(d)
		return len(children) == 1
	})
	speakers.next(speakers.seconds(), "the bell to come back", loud)

	for _, pid := range d.Processes("ring-mcp-ui") {
		desk.Must(t, syscall.Kill(pid, syscall.SIGKILL))
	}
	d.Await("the bell to end with its window", func() bool { return !slices.Contains(bellChildren(d), children[0]) })
}

func TestTheBellRepeatsUntilItIsMuted(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	speakers := recordSpeakers(d)
	if report := d.Run("ring-mcp-ui", "--check"); report != "display: ok\naudio: ok" {
		t.Errorf("--check printed %q", report)
	}

	d.Client().Ring(desk.Args{"title": "Done", "message": "The build is green."})
	strike := speakers.next(0, "the bell", loud)
	pause := speakers.next(strike, "a pause", quiet)
	speakers.next(pause, "the bell to repeat", loud)

	d.AwaitReady(1)
	d.Key("ctrl+m")
	// Any key rests the bell for 15 s, so only a longer silence shows a mute.
	muted := speakers.next(speakers.seconds(), "silence", quiet)
	for second := range 18 {
		if peak := speakers.peak(muted + float64(second)); !quiet(peak) {
			t.Fatalf("%d s after Ctrl+M the level is %.2f", second, peak)
		}
	}
	d.Key("ctrl+m")
	speakers.next(speakers.seconds(), "the bell to come back", loud)
}

func TestTheBellSlowsAfterItsFirstMinute(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	speakers := recordSpeakers(d)
	d.Client().Ring(titled("Done"))
	start := speakers.next(0, "the bell", loud)
	var chimes []float64
	for second := 50.0; second < 80; second++ {
		for from := speakers.seconds(); from < start+second; from = speakers.seconds() {
			speakers.peak(from) // one wait for it all would be too long
		}
		if loud(speakers.peak(start + second)) {
			chimes = append(chimes, second)
		}
	}
	if len(chimes) == 0 || slices.Max(chimes) > 65 {
		t.Fatalf("from the 50th second to the 80th, it was heard at %v", chimes)
	}
	speakers.next(start+80, "the next chime", loud)
}

func TestAMissingOrStuckAudioDeviceHoldsNothingUp(t *testing.T) {
	t.Parallel()
	for _, device := range []string{"missing", "stuck"} {
		t.Run(device, func(t *testing.T) {
			t.Parallel()
			d := desk.New(t)
			// With only this device known, ALSA cannot turn to the machine's own.
			config := "pcm.default { type pulse }\n"
			if device == "stuck" {
				desk.Must(t, os.MkdirAll(d.Root+"/run/pulse", 0o700))
				server, err := net.Listen("unix", d.Root+"/run/pulse/native") // it never replies
				desk.Must(t, err)
				defer server.Close()
			}
			desk.Must(t, os.WriteFile(d.Root+"/alsa.conf", []byte(config), 0o600))
			d.Setenv("ALSA_CONFIG_PATH=" + d.Root + "/alsa.conf")

			check := d.Start(d.Command("ring-mcp-ui", "--check"))
			call := d.Client().Ring(desk.Args{"title": "Done", "message": "The build is green."})
			d.Answer("heard nothing")
			call.Expect("User answered: heard nothing")
			d.AwaitNoDaemon()
			symptom := map[string]string{"missing": "no audio device", "stuck": "the audio device did not open"}[device]
			if code := check.ExitCode(); code != 1 || !strings.HasPrefix(check.Out.String(), "display: ok\naudio: "+symptom) {
				t.Errorf("--check exited with %d and printed %q", code, &check.Out)
			}
		})
	}
}
