package sound

import (
	"io"
	"os"
	"time"
)

// ChildFlag is the flag for which a program that has a Bell must call RunChild.
//
// oto opens one device per process, and only once. So after that device has
// failed, a child of the same program plays the bell, for as long as it is on.
const ChildFlag = "bell"

const (
	// The pause between tries grows by a quarter each time, so that a short
	// outage ends quickly and a machine with no audio is seldom disturbed.
	firstPause   = time.Second
	longestPause = 20 * time.Second
	// exitTime is how long a child has to fade out before it is killed.
	exitTime = time.Second
)

// RunChild plays the chime that the first byte of stdin names until that closes, as it does when the parent dies,
// or until the device fails. It returns the exit status.
func RunChild(volume int) int {
	b := silentBell()
	b.SetVolume(volume)
	first := []byte{byte(Loud)}
	_, _ = os.Stdin.Read(first)
	b.Set(min(Chime(first[0]), Loud))
	status := make(chan int, 2)
	go func() {
		b.play()
		status <- 1
	}()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		b.FadeOut()
		status <- 0
	}()
	return <-status
}

// retry calls play, with pauses, whenever the bell is on. play must return when
// the bell is turned off or the device fails.
func (b *Bell) retry(play func(Chime)) {
	time.Sleep(firstPause) // the window's first frame needs the cores
	pause := firstPause
	for {
		chime := b.waitUntilOn()
		started := time.Now()
		play(chime)
		if time.Since(started) > longestPause { // it worked, so this is a new outage
			pause = firstPause
		}
		if b.staysOn(chime, time.After(pause)) {
			pause = min(pause*5/4, longestPause)
		} else {
			pause = firstPause
		}
	}
}

// staysOn reports whether that chime is wanted from now until that moment.
func (b *Bell) staysOn(chime Chime, until <-chan time.Time) bool {
	for b.wanted() == chime {
		select {
		case <-b.changed:
		case <-until:
			return true
		}
	}
	return false
}

// playInChild returns when the bell is turned off or the child has failed.
func (b *Bell) playInChild(chime Chime) {
	cmd, err := thisProgram()
	if err != nil || prepareDriver() != nil {
		return
	}
	cmd.Args = append(cmd.Args, "--"+ChildFlag)
	stdin, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return
	}
	exited := make(chan time.Time)
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	_, _ = stdin.Write([]byte{byte(chime)}) // or it has ended
	b.staysOn(chime, exited)
	_ = stdin.Close()
	select {
	case <-exited:
	case <-time.After(exitTime):
		_ = cmd.Process.Kill()
	}
}
