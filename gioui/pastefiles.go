package gioui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"gioui.org/layout"
	"gioui.org/op"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
)

const (
	// slowReading is when the footer says why keys are waiting.
	slowReading = 300 * time.Millisecond
	// readingLimit gives the keys back if the clipboard, or a share that a copied file is on, has hung.
	readingLimit = 15 * time.Second
)

var errNothingToPaste = errors.New("the clipboard holds no text, picture or file")

// A clipboardRead runs on another goroutine, until it has a result.
type clipboardRead struct {
	began  time.Time
	result *pasteResult
}

func (v *View) startRead(gtx layout.Context, read func() (desktop.Clipboard, error)) {
	p := &v.pasting
	r := &clipboardRead{began: gtx.Now}
	p.read = r
	request := p.into.Request
	files := p.into.Files
	go func() {
		result := readPaste(read, request, files)
		v.finished <- func() {
			r.result = &result
			if p.read != r { // it was given up
				pasted.Remove(result.files...)
			}
		}
	}()
}

// checkRead reports whether the read has ended.
func (v *View) checkRead(gtx layout.Context) bool {
	r := v.pasting.read
	if r.result == nil && gtx.Now.Sub(r.began) < readingLimit {
		next := r.began.Add(slowReading)
		if r.isSlow(gtx.Now) {
			next = r.began.Add(readingLimit)
		}
		gtx.Execute(op.InvalidateCmd{At: next})
		return false
	}
	v.pasting.read = nil
	v.finishPaste(gtx, *cmp.Or(r.result, &pasteResult{err: fmt.Errorf("it could not be read within %v", readingLimit)}))
	return true
}

func (r *clipboardRead) isSlow(now time.Time) bool {
	return r != nil && now.Sub(r.began) >= slowReading
}

// A pasteResult is what the system's clipboard gave, with its files saved.
type pasteResult struct {
	hasText bool
	text    string
	files   []ring.File
	err     error
}

// readPaste runs off the window's goroutine. It saves nothing that the reply could not take.
func readPaste(read func() (desktop.Clipboard, error), into ring.Request, has []ring.File) pasteResult {
	content, err := read()
	if err != nil || content.HasText {
		return pasteResult{hasText: content.HasText, text: content.Text, err: err}
	}
	if len(content.Files) == 0 && len(content.Picture) == 0 {
		return pasteResult{err: errNothingToPaste}
	}
	if err := into.CheckFiles(len(has) + max(1, len(content.Files))); err != nil {
		return pasteResult{err: err}
	}
	if len(content.Files) == 0 {
		file, err := pasted.Picture(content.Picture)
		if err != nil {
			return pasteResult{err: err}
		}
		return pasteResult{files: []ring.File{file}}
	}
	var c pasteResult
	for _, path := range content.Files {
		file, err := pasted.File(path, into.Origin.Host != "")
		if err != nil {
			c.err = errors.Join(c.err, fmt.Errorf("%s: %w", ring.Shorten(file.Name, 60), err))
		} else if !slices.Contains(has, file) {
			c.files = append(c.files, file)
		}
	}
	return c
}

// finishPaste acts on what readPaste found.
func (v *View) finishPaste(gtx layout.Context, c pasteResult) {
	switch {
	case v.model.Active() != v.pasting.into:
		pasted.Remove(c.files...)
	case c.hasText && c.text == "":
		v.askForText(gtx)
		return
	case c.hasText:
		v.insertPasted(gtx, c.text)
	case len(c.files) > 0:
		v.startWriting(gtx) // a file begins a reply, as text does
		v.model.AddFiles(c.files, gtx.Now)
	}
	if c.err != nil {
		v.failPaste(gtx, c.err)
	} else {
		v.resumeInput(gtx)
	}
}

// failPaste sends nothing for an Enter or a click that was held back.
func (v *View) failPaste(gtx layout.Context, cause error) {
	into := v.pasting.into
	v.pasting.queue = slices.DeleteFunc(v.pasting.queue, v.pasting.sends)
	v.resumeInput(gtx)
	if v.model.Active() == into {
		v.model.RefusePaste(cause, gtx.Now)
	}
}
