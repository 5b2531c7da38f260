package phone

import (
	"errors"
	"fmt"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/picture"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
)

const (
	pictureSide = 1600
	// The bytes of one picture, and of all of a ring's.
	pictureRoom  = 300_000
	picturesRoom = 800_000
)

// attachments reads one ring's attachments for the phone.
type attachments struct {
	all  []ring.Attachment
	open content.Reader
	sent map[int]bool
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
	if a.sent[p.Index] {
		return blockOf(content.Note(p.Caption + " is shown above."))
	}
	b := block{Kind: "picture", Label: p.Caption}
	data, err := a.read(p.Index)
	if err == nil {
		b.Picture, b.Type, err = picture.Fit(data, pictureSide, min(pictureRoom, picturesRoom/len(a.all)))
	}
	if err != nil {
		a.failed = true
		return blockOf(content.Note(fmt.Sprintf("%s is not shown: %v.", a.all[p.Index], err)))
	}
	a.sent[p.Index] = true
	return b
}
