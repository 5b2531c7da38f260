//go:build linux && desktop

package e2e

import (
	"fmt"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// fallbackLimit is a promise to callers, and not a measure of speed.
const fallbackLimit = 5 * time.Second

func TestFallbackReachesANotificationDaemon(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	dunst := d.StartNotifications()

	const title = `-🔔 "quoted" 'too' $(touch pwned)`
	client := d.Client("DISPLAY=")
	mustContain(t, client.Ring(titled(title)).Text(), "no answer will come", "DISPLAY", "notification was sent", "ring-mcp attach")
	d.Await("the title in dunst", func() bool { return strings.Contains(dunst.Out.String(), "summary: '"+title+"'") })
	d.Await("a note on stderr", func() bool { return client.Err.String() != "" })
	mustContain(t, client.Err.String(), "DISPLAY", "notification was sent")
	if _, err := os.Stat(d.Project + "/pwned"); err == nil {
		t.Error("the title ran as a command")
	}
	awaitEmptySpool(d)
}

func TestFallbackGivesTheReason(t *testing.T) {
	script := func(body string) func(*desk.Desk) {
		return func(d *desk.Desk) { withUI(d, []byte("#!/bin/sh\n"+body+"\n")) }
	}
	for name, c := range map[string]struct {
		arrange func(*desk.Desk)
		want    string
	}{
		"no program":      {func(d *desk.Desk) { withUI(d, nil) }, "ring-mcp-ui is missing"},
		"not a program":   {func(d *desk.Desk) { withUI(d, []byte("junk")) }, "exec format error"},
		"crash":           {script(`echo 'panic: boom' >&2; echo 'goroutine 1' >&2; exit 2`), "panic: boom"},
		"signal":          {script(`kill -SEGV $$`), "segmentation fault"},
		"exits unserving": {script(`exit 0`), "keeps ending"},
		"missing library": {func(d *desk.Desk) {
			program, err := os.ReadFile(d.Bin + "/ring-mcp-ui")
			desk.Must(d.T, err)
			withUI(d, []byte(strings.Replace(string(program), "libEGL.so.1", "libNOT.so.1", 1)))
		}, "libNOT.so.1"},
		"256 colours":     {func(d *desk.Desk) { d.StartDisplay("-screen", "0", "800x600x8") }, "its pixels have 8 bits"},
		"display is gone": {func(d *desk.Desk) { d.Setenv("DISPLAY=:59000") }, ":59000"},
		"display is silent": {func(d *desk.Desk) {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			desk.Must(d.T, err)
			d.T.Cleanup(func() { _ = listener.Close() })
			d.Setenv(fmt.Sprint("DISPLAY=127.0.0.1:", listener.Addr().(*net.TCPAddr).Port-6000))
		}, "127.0.0.1:"},
		"unusable spool": {func(d *desk.Desk) { d.Setenv("RING_SPOOL_DIR=/dev/null/spool") }, "RING_SPOOL_DIR"},
	} {
		t.Run(name, func(t *testing.T) {
			d := desk.Headless(t)
			c.arrange(d)
			client, start := d.Client(), time.Now()
			mustContain(t, client.Ring(titled("T")).Text(), "no answer will come", c.want, "could not be sent", "answer --watch")
			if took := time.Since(start); took > fallbackLimit {
				t.Errorf("the fallback took %v", took)
			}
			awaitEmptySpool(d)
		})
	}
}

func TestBadDisplayHarmsOnlyItsOwnRing(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	blind, seeing := d.Client("DISPLAY=:59000"), d.Client()
	unlucky, call := blind.Ring(titled("blind", "timeoutMs", 1000)), seeing.Ring(titled("seeing"))
	unlucky.Reply()
	d.Answer("fine")
	call.Expect("User answered: fine")
}
