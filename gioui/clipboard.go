package gioui

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"gioui.org/io/clipboard"
	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/io/transfer"
	"gioui.org/layout"
	"gioui.org/op"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

const (
	clipboardText = "application/text"
	// pastePatience is how long input waits for the clipboard. On Wayland, one
	// that holds no text never replies.
	pastePatience = 500 * time.Millisecond
)

func noTextError() error {
	if runtime.GOOS == "linux" { // where Gio is asked only if there is no X11
		return errors.New("the clipboard gave no text, and pictures and files need XWayland")
	}
	return errors.New("the clipboard gave no text")
}

// pasting holds back the input that follows Ctrl+V until the clipboard has
// replied, or Enter would send the answer without the pasted text.
type pasting struct {
	request pasteRequest
	into    *tabs.Tab
	read    *clipboardRead // of the system's clipboard, or nil
	waitEnd time.Time      // zero unless Gio has been asked for text
	queue   []event.Event

	lastBackspace time.Time // see erasesFile
}

// A pasteRequest is a new tag each time: Gio would never ask the clipboard again
// for a tag that got no reply.
type pasteRequest int

func (r pasteRequest) filter() event.Filter {
	return transfer.TargetFilter{Target: r, Type: clipboardText}
}

func (p *pasting) waits() bool { return p.read != nil || !p.waitEnd.IsZero() }

func (v *View) askToPaste(gtx layout.Context, read func() (desktop.Clipboard, error)) {
	p := &v.pasting
	p.into = v.model.Active()
	if read == nil {
		v.askForText(gtx)
		return
	}
	v.startRead(gtx, read)
}

func (v *View) askForText(gtx layout.Context) {
	p := &v.pasting
	p.request++
	p.waitEnd = gtx.Now.Add(pastePatience)
	gtx.Execute(clipboard.ReadCmd{Tag: p.request})
}

// checkPaste stops waiting for a clipboard that is late. It may yet reply, so
// an Enter that was held back sends nothing.
func (v *View) checkPaste(gtx layout.Context) {
	switch p := &v.pasting; {
	case p.read != nil:
		if v.checkRead(gtx) {
			v.checkPaste(gtx)
		}
	case p.waitEnd.IsZero():
	case gtx.Now.Before(p.waitEnd):
		gtx.Execute(op.InvalidateCmd{At: p.waitEnd})
	default:
		v.failPaste(gtx, noTextError())
		v.checkPaste(gtx) // the input may have asked for another
	}
}

// sends reports whether e is a click or a key that may answer the tab that the paste is for.
func (p *pasting) sends(e event.Event) bool {
	if _, isClick := e.(pointer.Event); isClick {
		return true
	}
	k, _ := e.(keyPress)
	closing := closingKey(p.into, k.chord)
	return closing != 0 && closing != tabs.Escape
}

func (v *View) paste(gtx layout.Context, e transfer.DataEvent) {
	data := e.Open()
	defer func() { _ = data.Close() }()
	// Enough to tell that a text is too long, even if it is all line ends.
	text, err := io.ReadAll(io.LimitReader(data, utf8.UTFMax*(ring.MaxReply+1)))
	if err != nil || len(text) == 0 {
		v.failPaste(gtx, noTextError())
		return
	}
	if v.model.Active() == v.pasting.into {
		v.insertPasted(gtx, string(text))
	}
	v.resumeInput(gtx)
}

func (v *View) insertPasted(gtx layout.Context, text string) {
	v.model.NotePaste()
	v.insert(gtx, strings.ReplaceAll(text, "\r\n", "\n"))
}

// resumeInput handles what was held back, unless its tab has closed.
func (v *View) resumeInput(gtx layout.Context) {
	p := &v.pasting
	queue := p.queue
	p.queue = nil
	p.waitEnd = time.Time{}
	isClosed := v.model.Active() != p.into
	for _, e := range queue {
		if _, isFocus := e.(focusChange); isFocus || !isClosed {
			v.input(gtx, e)
		}
	}
}

func copyText(gtx layout.Context, text string) {
	gtx.Execute(clipboard.WriteCmd{Type: clipboardText, Data: io.NopCloser(strings.NewReader(text))})
}
