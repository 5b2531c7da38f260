package mcpserver

import (
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestSDKClientOnTheNewestProtocol(t *testing.T) {
	t.Setenv("RING_DISABLED", "1")
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- Serve(t.Context(), serverIn, serverOut, io.Discard) }()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := session.InitializeResult().Instructions; got != instructions || len(got) > 4096 {
		t.Errorf("the instructions are %q", got)
	}
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "ring", Arguments: object{"title": "T", "message": "M"}})
	if err != nil || result.StructuredContent != nil || !strings.Contains(result.Content[0].(*mcp.TextContent).Text, "disabled") {
		t.Errorf("got %+v, %v", result, err)
	}
	_ = clientOut.Close()
	if err := <-served; err != nil {
		t.Error(err)
	}
}

func TestCallLimit(t *testing.T) {
	for _, c := range []struct {
		client string
		ms     *ring.Millis
		want   time.Duration
	}{
		{"claude-code", nil, 0},
		{"never heard of", nil, 0},
		{"claude-ai", nil, 50 * time.Second},
		{"claude-ai", new(ring.Millis(0)), 0},
		{"Zed", new(ring.Millis(600_000)), 590 * time.Second},
		{"claude-code", new(ring.Millis(10_000)), 8 * time.Second},
	} {
		if got := callLimit(agent.Calling(c.client, ""), config.Settings{CallLimitMs: c.ms}); got != c.want {
			t.Errorf("%s: got %v, want %v", c.client, got, c.want)
		}
	}
}
