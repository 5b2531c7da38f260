//go:build linux && desktop

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

var noDriver = []string{"__EGL_VENDOR_LIBRARY_FILENAMES=/none", "VK_ICD_FILENAMES=/none"}

// Remote desktops often have 16 bits, and photographers' monitors 30.
func TestTheWindowIsDrawnAndAnsweredWithEitherRenderer(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		depth, settings, renderer, doctor string
		env                               []string
	}{
		"by default": {depth: "24", renderer: "gio", doctor: "ok    graphics"},
		"16 bits":    {depth: "16", renderer: "software, since the display has 16 bits"},
		"30 bits":    {depth: "30", renderer: "software, since the display has 30 bits"},
		"no driver":  {depth: "24", env: noDriver, renderer: "software, since no graphics driver works"},
		"chosen":     {depth: "24", settings: `renderer = "software"`, renderer: "software, since config.toml says so"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := desk.Headless(t)
			d.StartDisplay("-screen", "0", "1366x768x"+c.depth, "-bs") // the server then keeps no pixels for a hidden window
			d.StartWindowManager()
			d.Setenv(c.env...)
			writeSettings(d, c.settings)
			call := ringWithPicture(d)
			mustContain(t, d.Renderer(), c.renderer)
			awaitPicture(d)
			window := d.Window()
			d.Run("xdotool", "windowunmap", "--sync", window, "windowmap", "--sync", window)
			awaitPicture(d)
			mustContain(t, doctorSays(d), c.doctor, strings.TrimPrefix(c.renderer, "gio"))
			d.Run("ring-mcp", "show")
			answerYes(d, call)
		})
	}
}

// A driver that is slow to learn a new size would leave the last frame cut off or shifted.
func TestBothRenderersShowTheSameWindowAsItGrowsAndShrinks(t *testing.T) {
	t.Parallel()
	var desks []*desk.Desk
	for _, renderer := range []string{"gio", "software"} {
		d := desk.New(t)
		writeSettings(d, `renderer = "`+renderer+`"`)
		d.Client().Ring(titled("a"))
		mustContain(t, d.Renderer(), renderer)
		d.AwaitKeyboard()
		desks = append(desks, d)
	}
	look := func(d *desk.Desk) []byte {
		pixels, _ := d.Command("import", "-silent", "-window", d.Window(), "-depth", "8", "rgb:-").Output()
		return pixels
	}
	isAlike := func(a, b byte) bool { return max(a, b)-min(a, b) <= 40 } // soft edges differ a little
	for _, key := range []string{"ctrl+plus", "ctrl+plus", "ctrl+0"} {
		before := len(look(desks[0]))
		for _, d := range desks {
			d.Key(key)
		}
		desks[0].Await("the same picture after "+key, func() bool {
			rendered := look(desks[0])
			return len(rendered) != before && len(rendered) > 0 && slices.EqualFunc(rendered, look(desks[1]), isAlike)
		})
	}
}

func ringWithPicture(d *desk.Desk) *desk.Call {
	writePicture(d, "shot.png")
	return d.Client().Ring(desk.Args{"title": "a", "message": "Like this?", "attachments": []string{"shot.png"}})
}

func answerYes(d *desk.Desk, call *desk.Call) {
	d.T.Helper()
	d.AwaitKeyboard()
	d.Type("yes")
	d.Key("Return")
	call.Expect("User answered: yes")
}

func doctorSays(d *desk.Desk) string {
	out, _ := d.Command("ring-mcp", "doctor").Output() // it fails for the lack of clients and speakers
	return string(out)
}

func TestKeysTypedWhileTheDriverLoadsArriveInOrder(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	gate := d.Root + "/gate.json" // EGL waits at this pipe, and then goes on to the real drivers
	desk.Must(t, syscall.Mkfifo(gate, 0o600))
	drivers, _ := filepath.Glob("/usr/share/glvnd/egl_vendor.d/*.json")
	call := d.Client("__EGL_VENDOR_LIBRARY_FILENAMES=" + gate + ":" + strings.Join(drivers, ":")).Ring(titled("a"))
	d.AwaitKeyboard()
	d.Type("before,")
	awaitKeptDraft(d, "before,")

	meanwhile := strings.Repeat("abcdefghijklmnopqrstuvwxyz", 8)
	typist := d.Start(d.Command("xdotool", "type", "--delay", "8", meanwhile))
	desk.Must(t, os.WriteFile(gate, nil, 0o600))
	mustContain(t, d.Renderer(), "gio")
	typist.ExitCode()
	d.Type(",after")
	d.Key("Return")
	call.Expect("User answered: before," + meanwhile + ",after")
}

// replaceDriver puts a library of that C source ahead of the real OpenGL ES.
func replaceDriver(d *desk.Desk, source string) {
	desk.Must(d.T, os.WriteFile(d.Root+"/driver.c", []byte(source), 0o600))
	d.Run("gcc", "-shared", "-fPIC", "-o", d.Root+"/libGLESv2.so.3.0", d.Root+"/driver.c") // Gio tries this name first
	d.Setenv("LD_LIBRARY_PATH=" + d.Root)
}

func TestADriverThatCrashesCostsOneWindowADayAndNoRing(t *testing.T) {
	t.Parallel()
	for moment, source := range map[string]string{
		"as it loads": "void glGetString(void) { *(volatile int *)0 = 0; }",
		"as it draws": "void glDrawArrays(void) { *(volatile int *)0 = 0; }",
	} {
		t.Run(moment, func(t *testing.T) {
			t.Parallel()
			d := desk.New(t)
			replaceDriver(d, source)
			for range 2 {
				call := ringWithPicture(d)
				mustContain(t, d.Renderer(), "software, since a window crashed")
				awaitPicture(d)
				answerYes(d, call)
				d.AwaitNoDaemon()
			}
			log, _ := os.ReadFile(d.Spool + "/daemon.log")
			if crashes := strings.Count(string(log), "SIGSEGV: "); crashes != 1 {
				t.Errorf("%d windows crashed", crashes)
			}
			mustContain(t, doctorSays(d), "note  graphics", "a window crashed")

			d.Setenv("LD_LIBRARY_PATH=")
			desk.Must(t, os.Chtimes(d.Home+"/.cache/ring-mcp/state/driver.lock", time.Time{}, time.Now().Add(-25*time.Hour)))
			for range 2 { // a window that ends well leaves no mark
				call := ringWithPicture(d)
				mustContain(t, d.Renderer(), "gio")
				answerYes(d, call)
				d.AwaitNoDaemon()
			}
		})
	}
}

func TestThePainterTakesOverFromADriverThatFailsAtItsFirstFrame(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	replaceDriver(d, "extern int eglTerminate(void *); extern void *eglGetCurrentDisplay(void); void glDrawArrays(void) { eglTerminate(eglGetCurrentDisplay()); }")
	call := ringWithPicture(d)
	mustContain(t, d.Renderer(), "software, since the graphics driver failed")
	awaitPicture(d)
	answerYes(d, call)
}
