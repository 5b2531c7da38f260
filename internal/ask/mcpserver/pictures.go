package mcpserver

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
	"github.com/ring-mcp/ring-mcp/internal/ring/picture"
)

const (
	// Claude Desktop turns a larger result into an error, text and all.
	maxResultBytes = 1_000_000
	// Claude Code and Codex scale a larger picture down themselves.
	maxPictureSide = 2000
	// envelopeBytes is for the JSON-RPC message around a result.
	envelopeBytes = 2000
	// blockBytes is for the JSON around a picture, or for the note that takes its place.
	blockBytes = 300
)

// addPictures appends an image block for each picture, in the order in which
// the text names them. They share the room that the text leaves.
func addPictures(result *mcp.CallToolResult, files []ring.File) {
	files = slices.DeleteFunc(slices.Clone(files), func(f ring.File) bool { return !f.IsPicture() })
	if len(files) == 0 {
		return
	}
	text, _ := json.Marshal(result) // text always encodes
	room := maxResultBytes - envelopeBytes - len(text) - len(files)*blockBytes

	// The smallest go first, and leave what they do not need to the others.
	bySize := slices.SortedFunc(slices.Values(files), func(a, b ring.File) int { return cmp.Compare(a.Size, b.Size) })
	blocks := map[ring.File]*mcp.ImageContent{}
	errs := map[ring.File]error{}
	for i, f := range bySize {
		blocks[f], errs[f] = pictureBlock(f, room/(len(files)-i))
		room -= base64.StdEncoding.EncodedLen(len(blocks[f].Data))
	}
	for i, f := range files {
		if err := errs[f]; err != nil {
			result.Content = append(result.Content, &mcp.TextContent{Text: fmt.Sprintf("\n\nPicture %d is not included here: %v.", i+1, err)})
		} else {
			result.Content = append(result.Content, blocks[f])
		}
	}
}

func pictureBlock(f ring.File, room int) (*mcp.ImageContent, error) {
	block := new(mcp.ImageContent)
	data, err := pasted.Read(f)
	if err == nil {
		block.Data, block.MIMEType, err = picture.Fit(data, maxPictureSide, room/4*3)
	}
	return block, err
}
