//go:build linux && desktop

package e2e

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

var magenta = color.RGBA{R: 255, B: 255, A: 255}

// writePicture saves a magenta PNG in the project. A band of noise makes it
// larger than one X11 property, one chunk of a link, and one result.
func writePicture(d *desk.Desk, name string) []byte {
	d.T.Helper()
	pixels := image.NewRGBA(image.Rect(0, 0, 2400, 1200))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(magenta), image.Point{}, draw.Src)
	noise := image.NewGray(image.Rect(0, 0, 2400, 300))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	draw.Draw(pixels, noise.Rect, noise, image.Point{}, draw.Src)
	var file bytes.Buffer
	desk.Must(d.T, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, pixels))
	desk.Must(d.T, os.WriteFile(filepath.Join(d.Project, name), file.Bytes(), 0o600))
	return file.Bytes()
}

// awaitPicture waits until the screen has more magenta pixels than a thumbnail.
func awaitPicture(d *desk.Desk) {
	d.T.Helper()
	d.Await("the picture to be drawn", func() bool {
		pixels, _ := d.Command("import", "-silent", "-window", "root", "-depth", "8", "rgb:-").Output()
		return bytes.Count(pixels, []byte{255, 0, 255}) > 20_000
	})
}

// copyAs puts content on the clipboard as one type.
func copyAs(d *desk.Desk, kind string, content []byte) *desk.Process {
	d.T.Helper()
	cmd := d.Command("xclip", "-quiet", "-selection", "clipboard", "-target", kind)
	cmd.Stdin = bytes.NewReader(content)
	owner := d.Start(cmd)
	d.Await("the clipboard", func() bool {
		targets, _ := d.Command("xclip", "-out", "-selection", "clipboard", "-target", "TARGETS").Output()
		return bytes.Contains(targets, []byte(kind))
	})
	return owner
}

// paste waits until the daemon has kept a draft with that many files.
func paste(d *desk.Desk, files int) {
	d.T.Helper()
	d.Key("ctrl+v")
	d.Await("the pasted files to be kept", func() bool {
		var saved ring.Saved
		for _, path := range d.Files("tabs") {
			kept, _ := os.ReadFile(path)
			_ = json.Unmarshal(kept, &saved)
		}
		return len(saved.Draft.Files) == files
	})
}

func answerOf(d *desk.Desk, ask *desk.Process) (answer ring.Draft) {
	d.T.Helper()
	if code := ask.ExitCode(); code != 0 {
		d.T.Fatalf("ask exited with %d: %s", code, &ask.Err)
	}
	desk.Must(d.T, json.Unmarshal([]byte(ask.Out.String()), &answer))
	return answer
}

// expectSaved checks that a file of the answer is a private copy on that desk, and is named in the text.
func expectSaved(d *desk.Desk, answer ring.Draft, i int, want []byte) {
	d.T.Helper()
	path := answer.Files[i].Path
	mustContain(d.T, answer.Text, path)
	got, err := os.ReadFile(path)
	desk.Must(d.T, err)
	info, _ := os.Stat(path)
	if !bytes.Equal(got, want) || info.Mode().Perm() != 0o600 || filepath.Dir(path) != d.Home+"/.cache/ring-mcp/pasted" {
		d.T.Errorf("%s has %d bytes and mode %v", path, len(got), info.Mode())
	}
}

func pastedFiles(d *desk.Desk) []string {
	paths, _ := filepath.Glob(d.Home + "/.cache/ring-mcp/pasted/*")
	return paths
}

func TestPicturesOutlastACleanerAndBothCrashes(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	picture := writePicture(d, "shot.png")
	ask := startAsk(d, "Like this?", "--json", "--attach", "shot.png")
	d.AwaitReady(1)
	desk.Must(t, os.Remove(d.Project+"/shot.png"))
	awaitPicture(d)
	mustContain(t, d.Run("ring-mcp", "list", "--json"), `"attachments":[{"name":"shot.png"`)
	copyAs(d, "image/png", picture)
	paste(d, 1)

	d.Await("the spool to be deleted", func() bool { return os.RemoveAll(d.Spool) == nil })
	d.Await("the copy and the tab to come back", func() bool { return len(d.Files("attachments/*")) == 1 && len(d.Files("tabs")) == 1 })
	old := d.Daemons()[0]
	desk.Must(t, syscall.Kill(old, syscall.SIGKILL))
	d.Await("a new daemon", func() bool {
		daemons := d.Daemons()
		return len(daemons) == 1 && daemons[0] != old
	})
	listed(d, 1)
	killWindow(d)
	awaitPicture(d)
	d.Await("the revived tab to take Enter", func() bool {
		if d.Command("ring-mcp", "show").Run() == nil {
			d.PassGuard()
			d.Key("Return")
		}
		return ask.Out.String() != ""
	})
	expectSaved(d, answerOf(d, ask), 0, picture)
	awaitEmptySpool(d)

	mustContain(t, d.Run("ring-mcp", "history"), pastedFiles(d)[0])
	d.Run("ring-mcp", "history", "--clear")
	if left := pastedFiles(d); len(left) > 0 {
		t.Errorf("a cleared history left %q", left)
	}
}

func TestAKilledAskersCopiesGoAndItsDraftsPictureStays(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	picture := writePicture(d, "shot.png")
	mustFail(d, `attachment "shots.png" is refused: there is no file at `+d.Project, "ask", "--message", "M", "--attach", "shots.png")
	ask := startAsk(d, "See ![it](shot.png)")
	d.AwaitReady(1)
	awaitPicture(d)
	copyAs(d, "image/png", picture)
	paste(d, 1)
	ask.Kill()
	awaitEmptySpool(d)
	awaitHistory(d, "Unsent draft: Attached picture (2400x1200): "+pastedFiles(d)[0])
}

func TestAClipboardThatHangsHoldsNothingUp(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	ask := startAsk(d, "Well?")
	d.AwaitReady(1)
	owner := copyAs(d, "image/png", writePicture(d, "shot.png"))
	desk.Must(t, owner.Process.Signal(syscall.SIGSTOP))
	d.Key("ctrl+v", "o", "k", "Return")
	awaitKeptDraft(d, "ok")
	d.Key("Return") // the first after the failure only warns
	d.Answer(" then")
	expectAsk(t, ask, 0, "ok then\n")
}

func TestPicturesAndFilesCrossTheLinkBothWays(t *testing.T) {
	t.Parallel()
	d, far, attach := attached(t)
	picture := writePicture(far.Desk, "far.png")
	ask := startAsk(far.Desk, "Like this?", "--json", "--attach", "far.png")
	d.AwaitReady(1)
	awaitPicture(d)

	writePicture(d, "near shot.png")
	desk.Must(t, os.WriteFile(d.Project+"/report.pdf", []byte("%PDF\x00"), 0o600))
	copyAs(d, "text/uri-list", []byte("# copied\r\nfile://"+d.Project+"/near%20shot.png\r\nfile://"+d.Project+"/report.pdf\r\n"))
	paste(d, 2)
	far.setDown(true)
	awaitSaid(d, attach, "is down", 1)
	d.Answer("like these")
	d.AwaitTabs(0)
	far.setDown(false)
	desk.Must(t, attach.Process.Signal(syscall.SIGINT)) // a clean stop waits for the files

	answer := answerOf(d, ask)
	expectSaved(far.Desk, answer, 0, picture)
	expectSaved(far.Desk, answer, 1, []byte("%PDF\x00"))
	if strings.Contains(ask.Out.String(), d.Root) || !strings.HasPrefix(answer.Text, "like these\nAttached picture") {
		t.Errorf("the far side got %s", &ask.Out)
	}
	awaitSaid(d, attach, "Detached", 1)
	awaitEmptySpool(d)
	awaitEmptySpool(far.Desk)
}
