package mcpserver

import (
	"context"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/config"
)

func clientOf(info *mcp.Implementation) agent.Client {
	if info == nil {
		return agent.Client{}
	}
	return agent.Calling(info.Name, info.Title)
}

// cancelIfInterrupted is for a client that does not say so itself.
func (c *call) cancelIfInterrupted(ctx context.Context, cancel func()) {
	id, awaitCancel := c.client.FindCall(c.Params.Name, c.Params.Arguments)
	if awaitCancel == nil {
		return
	}
	c.wait.SetCaller("", id)
	if awaitCancel(ctx) {
		cancel()
	}
}

// callLimit is how long a call may wait before the client would give up. Zero
// is no limit.
func callLimit(client agent.Client, settings config.Settings) time.Duration {
	ms := client.CallLimitMs
	if settings.CallLimitMs != nil {
		ms = *settings.CallLimitMs
	}
	limit := ms.Duration()
	return limit - min(limit/5, 10*time.Second)
}
