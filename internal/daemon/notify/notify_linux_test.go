//go:build desktop

package notify

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestMain(m *testing.M) { desk.Main(m) }

// useBus gives this process the desk's session bus, which is not running yet.
func useBus(t *testing.T, d *desk.Desk) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+d.Root+"/run/bus")
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestTextReachesDunstAsWritten(t *testing.T) {
	d := desk.New(t)
	useBus(t, d)
	wantError(t, Check(), "session bus")
	wantError(t, Send(t.Context(), "Title", "Body"), "notify-send failed")

	d.StartNotifications()
	path := os.Getenv("PATH")
	t.Setenv("PATH", t.TempDir()) // notify-send is not needed
	desk.Must(t, Check())

	const title = `--help 🔔 "quoted" $(id) <b> \n`
	desk.Must(t, Send(t.Context(), title, "C:\\new <b>Vec<T></b> &amp; 中文\nnul\x00\xff"))
	t.Setenv("PATH", path)
	d.Run("dunstctl", "close-all")

	var history struct {
		Data [][]struct{ Summary, Body struct{ Data string } }
	}
	desk.Must(t, json.Unmarshal([]byte(d.Run("dunstctl", "history")), &history))
	const markup = "C:\\new &lt;b&gt;Vec&lt;T&gt;&lt;/b&gt; &amp;amp; 中文\nnul&lt;U+0000&gt;\uFFFD"
	if got := history.Data[0]; len(got) != 1 || got[0].Summary.Data != title || got[0].Body.Data != markup {
		t.Errorf("dunst has %q, want %q and %q", got, title, markup)
	}
}

// standIn puts a shell script of that name first on PATH, and returns its folder.
func standIn(t *testing.T, name, script string) string {
	dir := t.TempDir()
	desk.Must(t, os.WriteFile(dir+"/"+name, []byte("#!/bin/sh\ncd "+dir+"\n"+script+"\n"), 0o700))
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return dir
}

func content(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func TestWhereNoServiceAnswersOnlyAFixedTextGoesOut(t *testing.T) {
	for name, arrange := range map[string]func(*desk.Desk){
		"no bus":     func(*desk.Desk) {},
		"no service": (*desk.Desk).StartBus,
		"silent bus": func(d *desk.Desk) {
			listener, err := net.Listen("unix", d.Root+"/run/bus")
			desk.Must(d.T, err)
			d.T.Cleanup(func() { _ = listener.Close() })
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := desk.Headless(t)
			useBus(t, d)
			arrange(d)
			dir := standIn(t, "notify-send", `{ echo "$@"; env; } > seen`)
			ctx, cancel := context.WithTimeout(t.Context(), 6*time.Second)
			defer cancel()
			desk.Must(t, Send(ctx, "hunter2 title", "hunter2 body"))
			if seen := content(dir + "/seen"); strings.Contains(seen, "hunter2") || !strings.Contains(seen, fixedTitle) {
				t.Errorf("notify-send was given %s", seen)
			}
		})
	}
}

func TestAServiceWithoutMarkupGetsPlainText(t *testing.T) {
	d := desk.Headless(t)
	useBus(t, d)
	d.StartBus()
	bus, err := connect(t.Context())
	desk.Must(t, err)
	bodies := make(chan string, 1)
	desk.Must(t, bus.ExportMethodTable(map[string]any{
		"GetCapabilities": func() ([]string, *dbus.Error) { return []string{"body"}, nil },
		"Notify": func(_ string, _ uint32, _, _, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
			bodies <- body
			return 1, nil
		},
	}, servicePath, serviceName))
	_, err = bus.RequestName(serviceName, 0)
	desk.Must(t, err)

	const body = "Vec<T> & co"
	desk.Must(t, Send(t.Context(), "Title", body))
	if got := <-bodies; got != body {
		t.Errorf("the service got %q", got)
	}
}

func TestAMissingNotifierNamesItsPackage(t *testing.T) {
	useBus(t, desk.Headless(t))
	t.Setenv("PATH", t.TempDir())
	wantError(t, Send(t.Context(), "Title", "Body"), "install libnotify-bin")
}

func TestAStuckNotifierEndsWithTheContext(t *testing.T) {
	useBus(t, desk.Headless(t))
	standIn(t, "notify-send", "exec sleep 3600")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	wantError(t, Send(ctx, "Title", "Body"), "did not finish in time")
}

func TestTheMacDialogOutlivesTheCallAndKeepsTheTextPrivate(t *testing.T) {
	d := desk.Headless(t)
	dir := standIn(t, "osascript", `echo "$@" > arguments
echo "$RING_NOTIFY_TITLE|$RING_NOTIFY_BODY" > text
until [ -e close ] || [ ! -e text ]; do sleep 0.05; done
touch closed`)
	ctx, cancel := context.WithCancel(t.Context())
	desk.Must(t, showDialog(ctx, "hunter2 🔔", `"hunter2" $(id)`))
	cancel()
	d.Await("the text", func() bool { return content(dir+"/text") == "hunter2 🔔|\"hunter2\" $(id)\n" })
	if arguments := content(dir + "/arguments"); strings.Contains(arguments, "hunter2") {
		t.Errorf("osascript was given %s", arguments)
	}
	desk.Must(t, os.WriteFile(dir+"/close", nil, 0o600))
	d.Await("the dialog to be closed by its user", func() bool {
		_, err := os.Stat(dir + "/closed")
		return err == nil
	})
}
