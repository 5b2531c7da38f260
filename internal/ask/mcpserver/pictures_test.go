package mcpserver

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
	"github.com/ring-mcp/ring-mcp/internal/ring/picture"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

func pasteNoise(t *testing.T, width, height int) ring.File {
	pixels := image.NewGray(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(pixels.Pix)
	var data bytes.Buffer
	if err := png.Encode(&data, pixels); err != nil {
		t.Fatal(err)
	}
	file, err := pasted.Picture(data.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAResultStaysWithinItsLimits(t *testing.T) {
	scratch.Home(t)
	files := []ring.File{pasteNoise(t, 2400, 600), {Path: "/report.pdf"}, pasteNoise(t, 30, 20), pasteNoise(t, 500, 2100), pasteNoise(t, 9, 9)}
	pasted.Remove(files[4])
	for _, text := range []string{"short", strings.Repeat("<", ring.MaxReply)} {
		result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
		addPictures(result, files)
		encoded, _ := json.Marshal(result)
		if len(encoded) > maxResultBytes-envelopeBytes || len(result.Content) != 5 {
			t.Fatalf("%d blocks in %d bytes", len(result.Content), len(encoded))
		}
		var shapes []int
		for _, block := range result.Content[1:4] {
			info, err := picture.Inspect(block.(*mcp.ImageContent).Data)
			if err != nil || max(info.Size.X, info.Size.Y) > maxPictureSide {
				t.Errorf("a picture of %v: %v", info.Size, err)
			}
			shapes = append(shapes, (2*info.Size.X+info.Size.Y/2)/info.Size.Y)
		}
		if !slices.Equal(shapes, []int{8, 3, 0}) {
			t.Errorf("the pictures are out of order or out of shape: %v", shapes)
		}
		if note := result.Content[4].(*mcp.TextContent).Text; !strings.Contains(note, "Picture 4 is not included") {
			t.Errorf("of a deleted picture it says %q", note)
		}
	}
}
