package mcpserver

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A client is what Ring knows about the program that sent a given name.
type client struct {
	title string
	// limitMs is set where a call has a limit that cannot be lifted.
	limitMs ring.Millis
	// cancelsAfterReading is set if it cancels every call once it has the reply.
	cancelsAfterReading bool
	// followCall finds out that a call was cancelled, if the client does not say. It may be nil.
	followCall func(ctx context.Context, c *call, cancel func())
}

func clientOf(info *mcp.Implementation) client {
	if info == nil {
		return client{}
	}
	switch info.Name {
	case "claude-code":
		return client{title: "Claude Code"}
	case "claude-ai":
		return client{title: "Claude Desktop", limitMs: 60_000}
	case "cursor-vscode", "Cursor":
		return client{title: "Cursor", limitMs: 60_000}
	case "Zed":
		return client{title: "Zed", limitMs: 60_000}
	case "codex-mcp-client":
		return client{title: "Codex"}
	case "gemini-cli-mcp-client":
		return client{title: "Gemini CLI", followCall: followGemini}
	case "copilot-cli":
		return client{title: "Copilot CLI"}
	case "opencode":
		return client{title: "OpenCode", cancelsAfterReading: true}
	}
	if strings.HasPrefix(info.Name, "local-agent-mode-") { // its Cowork and Code tabs
		return client{title: "Claude Desktop", limitMs: 60_000}
	}
	return client{title: cmp.Or(info.Title, info.Name)}
}

// conversationOf is empty unless the client says which conversation a call is
// from, as Codex does. One server process may serve many.
func conversationOf(request *mcp.CallToolRequest) string {
	thread, _ := request.Params.Meta["threadId"].(string)
	return thread
}

// transcriptID is the call's id in its session's transcript, which only Claude Code gives.
func transcriptID(request *mcp.CallToolRequest) string {
	id, _ := request.Params.Meta["claudecode/toolUseId"].(string)
	return id
}

// callLimit is how long a call may wait before the client would give up. Zero
// is no limit.
func callLimit(info *mcp.Implementation, settings config.Settings) time.Duration {
	ms := clientOf(info).limitMs
	if settings.CallLimitMs != nil {
		ms = *settings.CallLimitMs
	}
	limit := ms.Duration()
	return limit - min(limit/5, 10*time.Second)
}
