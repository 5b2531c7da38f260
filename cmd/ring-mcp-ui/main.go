// Ring-mcp-ui is one display's window and the bell: a surface of Ring's daemon.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/ring-mcp/ring-mcp/gioui"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/ipc"
	"github.com/ring-mcp/ring-mcp/sound"
)

const usage = `ring-mcp-ui shows the rings that are waiting, and exits after the last one.
ring-mcp starts it when it is needed.

Usage: ring-mcp-ui [flag]

  --daemon    wait for the first ring, if none is waiting
  --check     report whether the display and the audio device can be used
  --graphics  report whether Gio can render the window with the graphics driver
  --version   print the version
  --help      print this help
`

func main() {
	flags := flag.NewFlagSet("ring-mcp-ui", flag.ContinueOnError)
	flags.Usage = func() {}
	awaitFirst, checkOnly, showVersion := flags.Bool("daemon", false, ""), flags.Bool("check", false, ""), flags.Bool("version", false, "")
	graphicsOnly := flags.Bool("graphics", false, "")
	bellOnly := flags.Bool(sound.ChildFlag, false, "")
	probeOnly := flags.Bool(probe.Flag, false, "")
	switch err := flags.Parse(os.Args[1:]); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
	case err != nil || flags.NArg() > 0:
		fmt.Fprint(os.Stderr, usage)
		os.Exit(2)
	case *showVersion:
		fmt.Println("ring-mcp-ui", ring.Release)
	case *bellOnly:
		os.Exit(sound.RunChild(config.ReadFile().Volume))
	case *probeOnly:
		os.Exit(runProbe())
	case *checkOnly:
		os.Exit(check())
	case *graphicsOnly:
		os.Exit(checkGraphics())
	default:
		postponeGarbageCollection()
		probe.SignIn(probe.Window)
		spool, err := ipc.Open()
		if err != nil {
			complain(err)
			os.Exit(1)
		}
		daemon := connect(spool, *awaitFirst)
		if err := desktop.Prepare(); err != nil {
			complain(err)
			daemon.Fail(err)
			daemon.Close()
			os.Exit(1)
		}
		gioui.Main(func() int { return serve(spool, daemon) })
	}
}

// postponeGarbageCollection leaves the cores to the first frame, and then gives
// back what starting up has used.
func postponeGarbageCollection() {
	usual := debug.SetGCPercent(400)
	time.AfterFunc(500*time.Millisecond, func() {
		debug.SetGCPercent(usual)
		debug.FreeOSMemory()
	})
}

// connect returns at once, so that the daemon starts while the window prepares.
func connect(spool *ipc.Spool, awaitFirst bool) *surface.Client {
	return surface.Connect(spool, surface.Identity{Surface: ring.Window, Display: config.Display(), AwaitsRing: awaitFirst})
}

func serve(spool *ipc.Spool, daemon *surface.Client) (exitCode int) {
	bell := sound.NewBell()
	defer bell.FadeOut()
	defer daemon.Close()
	joinSelfTest(bell)
	desk, err := desktop.Connect()
	if err == nil {
		window := gioui.Surface{Desktop: desk, Daemon: daemon, SetBell: bell.Set, SetVolume: bell.SetVolume, OpenAttachment: spool.OpenAttachment}
		err = window.Serve()
	}
	if err == nil {
		return 0
	}
	complain(err)
	if !errors.Is(err, gioui.ErrWindowLost) { // else another window is worth a try
		daemon.Fail(err)
	}
	return 1
}

func complain(err error) { fmt.Fprintln(os.Stderr, "ring-mcp-ui:", err) }
