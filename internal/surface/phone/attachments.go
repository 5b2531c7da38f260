package phone

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/picture"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
)

const (
	// A picture is scaled to longSide, unless that leaves its other side under shortSide.
	longSide, shortSide = 1600, 800
	// The bytes of one picture, and of all of a ring's.
	pictureRoom  = 300_000
	picturesRoom = 800_000
)

// attachments reads one ring's attachments for the phone.
type attachments struct {
	all  []ring.Attachment
	open content.Reader
	// room is the bytes that all pictures may take.
	room int
	sent []int
	// failed reports that a picture could not be sent.
	failed bool
}

// read keeps this machine's paths out of its error.
func (a *attachments) read(index int) ([]byte, error) {
	data, err := a.open(index)
	if err != nil {
		return nil, errors.New("its copy has gone")
	}
	return data, nil
}

// pictureBlock sends each picture once, however often the message names it.
func (a *attachments) pictureBlock(p content.Picture) block {
	if slices.Contains(a.sent, p.Index) {
		return blockOf(content.Note(p.Caption + " is shown above."))
	}
	b := block{Kind: "picture", Label: p.Caption}
	data, err := a.read(p.Index)
	if err == nil {
		b.Picture, b.Type, err = a.fit(data, a.all[p.Index])
	}
	if err != nil {
		a.failed = true
		return blockOf(content.Note(fmt.Sprintf("%s is not shown: %v.", a.all[p.Index], err)))
	}
	a.sent = append(a.sent, p.Index)
	return b
}

// fit gives a long picture, such as a screenshot of a whole page, the pixels and bytes to stay readable.
func (a *attachments) fit(data []byte, of ring.Attachment) (fitted []byte, mimeType string, err error) {
	if a.room == 0 {
		return nil, "", errors.New("the ntfy server does not take it")
	}
	side := max(longSide, shortSide*max(of.Width, of.Height)/max(1, min(of.Width, of.Height)))
	return picture.Fit(data, side, min(pictureRoom/longSide*side, a.room/len(a.all)))
}
