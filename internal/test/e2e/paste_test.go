//go:build linux && desktop

package e2e

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// copyAll offers several types at once, as real programs do and xclip cannot.
func copyAll(d *desk.Desk, contents map[string]string) {
	d.T.Helper()
	xgb.Logger.SetOutput(io.Discard)
	x, err := xgb.NewConnDisplay(d.Run("printenv", "DISPLAY"))
	desk.Must(d.T, err)
	d.T.Cleanup(x.Close)
	atom := func(name string) xproto.Atom {
		reply, err := xproto.InternAtom(x, false, uint16(len(name)), name).Reply()
		desk.Must(d.T, err)
		return reply.Atom
	}
	offered := map[xproto.Atom]string{}
	var list []byte
	for name, content := range contents {
		offered[atom(name)] = content
		list = append(list, 0, 0, 0, 0)
		xgb.Put32(list[len(list)-4:], uint32(atom(name)))
	}
	window, _ := xproto.NewWindowId(x)
	xproto.CreateWindow(x, 0, window, xproto.Setup(x).Roots[0].Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	desk.Must(d.T, xproto.SetSelectionOwnerChecked(x, window, atom("CLIPBOARD"), xproto.TimeCurrentTime).Check())
	go func() {
		for event, err := x.WaitForEvent(); event != nil || err != nil; event, err = x.WaitForEvent() {
			e, ok := event.(xproto.SelectionRequestEvent)
			if !ok {
				continue
			}
			if content, ok := offered[e.Target]; ok {
				xproto.ChangeProperty(x, xproto.PropModeReplace, e.Requestor, e.Property, e.Target, 8, uint32(len(content)), []byte(content))
			} else {
				xproto.ChangeProperty(x, xproto.PropModeReplace, e.Requestor, e.Property, xproto.AtomAtom, 32, uint32(len(offered)), list)
			}
			notice := xproto.SelectionNotifyEvent{Requestor: e.Requestor, Selection: e.Selection, Target: e.Target, Property: e.Property}
			xproto.SendEvent(x, false, e.Requestor, 0, string(notice.Bytes()))
		}
	}()
}

func TestFilesWinOverTextAndTextOverAPicture(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	dot, err := os.ReadFile(desk.Repo(t) + "/internal/sys/desktop/icon.png")
	desk.Must(t, err)
	ask := startAsk(d, "Well?", "--json")
	d.AwaitReady(1)

	copyAll(d, map[string]string{"UTF8_STRING": "cells ", "image/png": string(dot)})
	d.Key("ctrl+v")
	awaitKeptDraft(d, "cells ")
	copyAll(d, map[string]string{"UTF8_STRING": "link", "text/uri-list": "https://host.invalid/\r\n"})
	d.Key("ctrl+v")
	awaitKeptDraft(d, "cells link")
	copyAll(d, map[string]string{"UTF8_STRING": d.Project, "text/uri-list": "file://" + d.Project + "\r\n"})
	paste(d, 1)
	copyAll(d, map[string]string{"UTF8_STRING": "", "text/html": "<img>", "image/png": string(dot)})
	d.Key("ctrl+v", "Return")

	answer := answerOf(d, ask)
	if !strings.HasPrefix(answer.Text, "cells link\nAttached file: "+d.Project+"\n") {
		t.Errorf("got %q", answer.Text)
	}
	expectSaved(d, answer, 1, dot)
}

func TestATurnsReportShowsItsPictureAndTheReplyNamesOne(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	picture := writePicture(c.Desk, "shot.png")
	c.send("prompt")
	cmd := c.hook("stop", "All done.", "Done: ![](shot.png)", `"/home/me/shop-api"`, `"`+c.Project+`"`)
	cmd.Dir = c.Home
	hook := c.Start(cmd)
	c.AwaitReady(1)
	awaitPicture(c.Desk)
	copyAs(c.Desk, "image/png", picture)
	c.Key("ctrl+v", "Return")
	hook.ExitCode()
	mustContain(t, hook.Out.String(), `replied:\n\nAttached picture (2400x1200): `+pastedFiles(c.Desk)[0])
}
