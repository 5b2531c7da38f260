//go:build linux && desktop

package e2e

import (
	"bytes"
	"encoding/json"
	"image"
	_ "image/jpeg"
	"os"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// expectImageBlock checks that a result holds writePicture's picture, within the limits.
func expectImageBlock(t *testing.T, reply desk.Reply) {
	t.Helper()
	var message struct {
		Result struct {
			Content []struct {
				Type, MIMEType string
				Data           []byte
			}
		}
	}
	desk.Must(t, json.Unmarshal([]byte(reply.Line), &message))
	block := message.Result.Content[len(message.Result.Content)-1]
	pixels, format, err := image.Decode(bytes.NewReader(block.Data))
	desk.Must(t, err)
	red, green, _, _ := pixels.At(1000, 900).RGBA()
	if block.Type != "image" || block.MIMEType != "image/"+format || pixels.Bounds().Size() != image.Pt(2000, 1000) ||
		red < 0xF000 || green > 0x1000 || len(reply.Line) >= 1_000_000 {
		t.Errorf("got %s %s of %v in %d bytes", block.Type, block.MIMEType, pixels.Bounds(), len(reply.Line))
	}
}

func TestTheToolShowsAndReturnsPictures(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	picture := writePicture(d, "shot.png")
	desk.Must(t, os.WriteFile(d.Project+"/notes.txt", []byte("for the person only"), 0o600))
	client := d.Client()
	for want, attachments := range map[string]any{`\"gone.png\" is refused`: "gone.png", "attachments must be a list of up to 8 paths": []any{desk.Args{}}} {
		reply := client.Ring(titled("T", "attachments", attachments)).Reply()
		if mustContain(t, reply.Line, want); !reply.IsError {
			t.Errorf("%s is no error", reply.Line)
		}
	}

	call := client.Ring(titled("T", "attachments", []string{"shot.png", "notes.txt"}))
	d.AwaitReady(1)
	awaitPicture(d)
	copyAs(d, "image/png", picture)
	d.Key("ctrl+v", "Return")
	reply := call.Reply()
	if want := "User answered: Attached picture (2400x1200): " + pastedFiles(d)[0]; reply.Texts[0] != want || len(reply.Texts) != 2 {
		t.Errorf("got %q, want %q and a picture", reply.Texts, want)
	}
	expectImageBlock(t, reply)
	awaitEmptySpool(d)
}

func TestAPictureAloneKeepsACancelledRingOpen(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Run("ring-mcp", "history", "--off")
	picture := writePicture(d, "shot.png")
	client := d.Client()
	call := client.Ring(titled("T", "attachments", "shot.png"))
	d.AwaitReady(1)
	id := listed(d, 1)[0]
	copyAs(d, "image/png", picture)
	paste(d, 1)
	call.Cancel()
	d.Await("the cancel", func() bool { return len(d.Files("requests")) == 0 })
	killWindow(d)
	awaitPicture(d)

	resumed := client.Tool("ring_wait", desk.Args{"id": id})
	answerRevived(d, resumed)
	expectImageBlock(t, resumed.Reply())
	awaitEmptySpool(d)
	if left := pastedFiles(d); len(left) != 1 {
		t.Errorf("with the history off, the agent finds %q", left)
	}
}
