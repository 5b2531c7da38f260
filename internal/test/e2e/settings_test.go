//go:build linux && desktop

package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func writeSettings(d *desk.Desk, lines ...string) (path string) {
	path = d.Run("ring-mcp", "config", "--path")
	desk.Must(d.T, os.MkdirAll(filepath.Dir(path), 0o700))
	desk.Must(d.T, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600))
	return path
}

// colourAt is a pixel of Ring's window, in hex.
func colourAt(d *desk.Desk, at image.Point) string {
	conn, err := xgb.NewConnDisplay(d.Run("printenv", "DISPLAY"))
	desk.Must(d.T, err)
	defer conn.Close()
	at = at.Add(frameOf(d, d.Window()).Min)
	root := xproto.Drawable(xproto.Setup(conn).DefaultScreen(conn).Root)
	reply, err := xproto.GetImage(conn, xproto.ImageFormatZPixmap, root, int16(at.X), int16(at.Y), 1, 1, ^uint32(0)).Reply()
	desk.Must(d.T, err)
	return fmt.Sprintf("%06x", xgb.Get32(reply.Data)&0xffffff)
}

func TestAMistakeIsReportedEverywhereAndStopsNoRing(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	path := writeSettings(d, `theme = "light"`, `volume = loud`, `text_size = 125`)
	mustFail(d, path+": line 2: ", "config")
	mustFail(d, path+": line 2: ", "doctor")

	call := openTabs(d, titled("a"))[0]
	const lightProblem = "fdeceb"
	d.Await("the mistake in the window", func() bool { return colourAt(d, image.Pt(8, 70)) == lightProblem })
	if width := frameOf(d, d.Window()).Dx(); width != 625 {
		t.Errorf("at 125%% the window is %d wide", width)
	}

	writeSettings(d, `theme = "dark"`)
	editor := openNeighbour(d)
	d.Run("xdotool", "windowactivate", editor.id)
	awaitFocusOn(d, editor.id)
	d.Run("ring-mcp", "show")
	const darkSurface = "191a1f"
	d.Await("the mended file to apply", func() bool { return colourAt(d, image.Pt(8, 70)) == darkSurface })
	d.Answer("fine")
	call.Expect("User answered: fine")
}

func TestTheFileSetsTheTimeoutUnlessAVariableDoes(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	path := writeSettings(d, `timeout = "1s"`)
	report := strings.Join(strings.Fields(d.Run("ring-mcp", "config")), " ")
	mustContain(t, report, path, `timeout "1s" line 1`, "volume 100 default")
	d.Client().Ring(titled("a")).Expect("Notification auto-dismissed after 1000ms with no response.")
	d.Client("RING_TIMEOUT_MS=1100").Ring(titled("b")).Expect("Notification auto-dismissed after 1100ms with no response.")
}

func TestTheShortcutCanBeChangedOrTurnedOff(t *testing.T) {
	t.Parallel()
	for setting, keys := range map[string]string{"Super+Shift+J": "133+50+44", "Ctrl+Alt+Space": "37+64+65", "F9": "75", "off": ""} {
		t.Run(setting, func(t *testing.T) {
			t.Parallel()
			d := desk.New(t)
			writeSettings(d, fmt.Sprintf("shortcut = %q", setting))
			editor := openNeighbour(d)
			call := ringWhileTyping(d)
			expectShortcutToReach(d, editor)
			if keys == "" {
				d.Run("ring-mcp", "show")
			} else {
				summon(d, keys)
			}
			d.Answer("now")
			call.Expect("User answered: now")
		})
	}
}

func TestQuietHoursSilenceTheBellAndTheVolumeLowersIt(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Setenv("TZ=UTC")
	speakers := recordSpeakers(d)
	now := time.Now().UTC()
	writeSettings(d, "volume = 40", fmt.Sprintf(`quiet_hours = "%s-%s"`, now.Add(-time.Hour).Format("15:04"), now.Add(time.Hour).Format("15:04")))
	openTabs(d, titled("a"))
	for from, end := 0.0, speakers.seconds()+2; from < end; from++ {
		if peak := speakers.peak(from); !quiet(peak) {
			t.Fatalf("in the quiet hours the level is %.2f", peak)
		}
	}
	writeSettings(d, "volume = 40")
	d.Client().Ring(titled("b"))
	if peak := speakers.peak(speakers.next(0, "the bell", func(peak float64) bool { return !quiet(peak) })); loud(peak) {
		t.Errorf("at 40%% the level is %.2f", peak)
	}
}
