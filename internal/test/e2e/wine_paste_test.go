//go:build linux && channels

package e2e

import (
	"bytes"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// Wine offers X11's clipboard to Windows programs as PNG, CF_DIB, CF_HDROP and CF_UNICODETEXT.
func TestChannelWindowsClipboard(t *testing.T) {
	d := desk.New(t)
	buildForWine(d)
	startWine(d)
	picture := writePicture(d, "shot.png")
	d.Run("convert", "shot.png", "BMP3:shot.bmp")
	bitmap, err := os.ReadFile(d.Project + "/shot.bmp")
	desk.Must(t, err)

	ask := d.Start(d.Command("wine", "ring-mcp.exe", "ask", "--json", "--message", "Like this?", "--attach", "shot.png"))
	awaitPicture(d)
	d.Start(d.Command("wine", "ring-mcp.exe", "show")).ExitCode()
	for i, content := range []struct {
		kind string
		data []byte
	}{{"image/png", picture}, {"image/bmp", bitmap}, {"text/uri-list", []byte("file://" + d.Project + "/shot.bmp\r\n")}} {
		copyAs(d, content.kind, content.data)
		d.PassGuard()
		d.PassGuard() // Wine takes the clipboard over in its own time
		paste(d, i+1)
	}
	copyAs(d, "UTF8_STRING", []byte("these"))
	d.PassGuard()
	d.Key("ctrl+v", "Return")

	answer := answerOf(d, ask)
	mustContain(t, answer.Text, "these\nAttached picture (2400x1200): C:", "\nAttached file: ", `\shop-api\shot.bmp`)
	for _, file := range answer.Files[:2] {
		saved, err := os.ReadFile(d.Home + "/.wine/drive_c" + strings.ReplaceAll(file.Path[len("C:"):], `\`, "/"))
		desk.Must(t, err)
		if pixels, err := png.Decode(bytes.NewReader(saved)); err != nil || pixels.At(9, 1100) != magenta {
			t.Errorf("%s is not the picture: %v", file.Path, err)
		}
	}
	d.Await("the copies to go", func() bool { return len(d.Files("attachments")) == 0 })
}
