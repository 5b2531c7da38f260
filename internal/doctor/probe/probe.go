// Package probe joins the self-test, which runs in ring-mcp, to what only
// ring-mcp-ui can do: look at the desktop and press keys.
package probe

import (
	"context"
	"encoding/json"
	"errors"
	"io"
)

// Flag makes ring-mcp-ui call Serve.
const Flag = "probe"

// Notice is what the backdrop says.
const Notice = "Ring is testing itself. This takes some seconds. Press any key to stop it."

// A Desktop looks at the screen and acts on it. Ring's window is named by its process.
type Desktop interface {
	Describe() Description
	// OpenBackdrop opens a fullscreen window, which stands for the person's editor.
	OpenBackdrop() error
	Look(pid int) View
	// Press sends a key, but only if that window has the keyboard. It returns the one that has.
	Press(key Key, to Holder, pid int) (Holder, error)
	IsShortcutHeld() bool
	// BorrowClipboard puts text on the clipboard, unless it could not put back what is there.
	BorrowClipboard(text string) error
	// ReturnClipboard does nothing if none is borrowed.
	ReturnClipboard() error
	// Close closes the backdrop. On X11 it then serves the returned clipboard, until the next copy.
	Close()
}

// A Description is of a desktop.
type Description struct {
	Name string
	// Limit says why windows cannot be seen or typed into. It is empty if they can.
	Limit string
}

// A Holder is a window that may have the keyboard.
type Holder string

// The holders.
const (
	Nobody   Holder = "no window"
	Backdrop Holder = "the fullscreen window"
	Ring     Holder = "Ring's window"
	Stranger Holder = "a window that is not the test's"
)

// A Key is one of these, or a character.
type Key string

// The keys that are no character.
const (
	Enter     Key = "Enter"
	CtrlEnter Key = "Ctrl+Enter"
	Down      Key = "Down"
	Paste     Key = "Paste"
)

// A View is the desktop at one moment.
type View struct {
	Keyboard Holder

	// These are about the backdrop. The counts are of keys that it got, and of
	// times that it lost the keyboard.
	IsFullscreen bool
	Keys, Losses int

	// These are about Ring's window. IsBlank stays false where pixels cannot be read.
	IsOpen, IsOnScreen, IsOnTop, IsBlank bool
}

// A Request names a method of Desktop, and holds its arguments.
type Request struct {
	Method string
	PID    int
	Key    Key
	To     Holder
	Text   string
}

// A Reply holds a method's results.
type Reply struct {
	Description
	View
	IsShortcutHeld bool
	Error          string
}

// Serve answers requests until they or ctx end, and then leaves the desktop as it was.
func Serve(ctx context.Context, d Desktop, in io.Reader, out io.WriteCloser) {
	requests := make(chan Request)
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for decoder := json.NewDecoder(in); ; {
			var r Request
			if decoder.Decode(&r) != nil {
				return
			}
			requests <- r
		}
	}()
	for ctx.Err() == nil {
		select {
		case r := <-requests:
			_ = json.NewEncoder(out).Encode(answer(d, r)) // if the reader has gone, so have the requests
		case <-ctx.Done():
		}
	}
	_ = d.ReturnClipboard()
	_ = out.Close() // tells the self-test that the clipboard is back
	d.Close()
}

func answer(d Desktop, r Request) (reply Reply) {
	var err error
	switch r.Method {
	case "Describe":
		reply.Description = d.Describe()
	case "OpenBackdrop":
		err = d.OpenBackdrop()
	case "Look":
		reply.View = d.Look(r.PID)
	case "Press":
		reply.Keyboard, err = d.Press(r.Key, r.To, r.PID)
	case "IsShortcutHeld":
		reply.IsShortcutHeld = d.IsShortcutHeld()
	case "BorrowClipboard":
		err = d.BorrowClipboard(r.Text)
	case "ReturnClipboard":
		err = d.ReturnClipboard()
	default:
		err = errors.New("ring-mcp-ui is of another version: install Ring again")
	}
	if err != nil {
		reply.Error = err.Error()
	}
	return reply
}
