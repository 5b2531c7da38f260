package gioui

import (
	"errors"
	"io"
	"os"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/document"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// An attachmentReader returns up to limit bytes of a ring's attachment.
type attachmentReader func(id string, index int, limit int64) ([]byte, error)

// modeOf is how the text that came with a ring is set, wherever it is shown.
func modeOf(t *tabs.Tab) typeset.Mode {
	switch {
	case t.Plain:
		return typeset.Plain
	case t.Permission && !t.Markdown:
		return typeset.Logical
	default:
		return typeset.Natural
	}
}

// contentOf parses a tab. If mayCut is set, it parses only the start of a long
// text, to spare the first frame. A permission request is never cut, since its
// tab says how much of it is out of sight.
func contentOf(t *tabs.Tab, read attachmentReader, mayCut bool) (c content.Content, isCut bool) {
	r := t.Request
	mayCut = mayCut && !r.Permission
	if mayCut && !r.Verbatim && len(r.Message)+len(r.Details) > longBytes {
		r.Message = document.StartOf(r.Message)
		r.Details = document.StartOf(r.Details)
		isCut = true
	}
	if t.Plain {
		return content.Plain(r), isCut
	}
	limit := int64(ring.MaxExcerpt)
	if mayCut && attachedTextLength(t) > longBytes {
		limit = document.LongestRun
		isCut = true
	}
	return content.Of(r, func(index int) ([]byte, error) { return read(t.ID, index, limit) }), isCut
}

// attachedTextLength is how much a tab's text files add to what there is to read.
func attachedTextLength(t *tabs.Tab) (length int) {
	for _, a := range t.Attachments {
		if !a.IsPicture() {
			length += int(min(a.Copied, ring.MaxExcerpt))
		}
	}
	return length
}

func (v *View) readAttachment(id string, index int, limit int64) ([]byte, error) {
	var file *os.File
	if v.OpenAttachment != nil {
		file, _ = v.OpenAttachment(id, index)
	}
	if file == nil {
		return nil, errors.New("its copy has been deleted")
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}
