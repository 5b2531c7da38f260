package doctor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/setup"
)

// programTimeout bounds the wait for any program that a check starts.
const programTimeout = 15 * time.Second

// handshake starts a registered command as its client would, and returns the
// version of the Ring that answers.
func handshake(ctx context.Context, r setup.Registration) (version string, err error) {
	ctx, cancel := context.WithTimeout(ctx, programTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, r.Command, r.Args...)
	cmd.Env = append(os.Environ(), r.Env...)
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	version, err = greet(ctx, cmd)
	switch {
	case err == nil:
		return version, nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, exec.ErrNotFound):
		err = errors.New("there is no such program")
	case ctx.Err() != nil:
		err = fmt.Errorf("it did not answer within %v", programTimeout)
	default:
		err = fmt.Errorf("it does not answer as Ring's MCP server (%w)", err)
	}
	if printed := strings.TrimSpace(stderr.String()); printed != "" {
		err = fmt.Errorf("%w: %s", err, ring.Shorten(printed, 500))
	}
	return "", err
}

func greet(ctx context.Context, server *exec.Cmd) (version string, err error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "ring-mcp doctor", Version: "1"}, nil)
	transport := &mcp.CommandTransport{Command: server, TerminateDuration: time.Second}
	session, err := client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: "2025-06-18"})
	if err != nil {
		return "", err
	}
	defer session.Close()
	listed, err := session.ListTools(ctx, nil)
	if err != nil {
		return "", err
	}
	info := session.InitializeResult().ServerInfo
	if info == nil || !slices.ContainsFunc(listed.Tools, func(tool *mcp.Tool) bool { return tool != nil && tool.Name == "ring" }) {
		return "", errors.New("it has no tool named ring")
	}
	return info.Version, nil
}
