package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/setup"
)

// programTimeout bounds the wait for any program that a check starts.
const programTimeout = 15 * time.Second

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":` +
		`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"ring-mcp doctor","version":"1"}}}` + "\n"
	listTools = `{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n" +
		`{"jsonrpc":"2.0","id":2,"method":"tools/list"}` + "\n"
)

type tool struct{ Name string }

// result holds what doctor reads of either reply.
type result struct {
	ServerInfo struct{ Version string }
	Tools      []tool
}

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
	requests, inErr := cmd.StdinPipe()
	replies, outErr := cmd.StdoutPipe()
	switch err := errors.Join(inErr, outErr, cmd.Start()); {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, exec.ErrNotFound):
		return "", errors.New("there is no such program")
	case err != nil:
		return "", fmt.Errorf("it cannot be run: %w", err)
	}
	// A launcher's child could keep the pipe open after the launcher is killed.
	context.AfterFunc(ctx, func() { _ = replies.Close() })

	version, err = initializeAndList(requests, json.NewDecoder(io.LimitReader(replies, 16<<20)))
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("it did not answer within %v", programTimeout)
	}
	_ = requests.Close()
	cancel()
	_ = cmd.Wait()
	if printed := strings.TrimSpace(stderr.String()); err != nil && printed != "" {
		err = fmt.Errorf("%w: %s", err, ring.Shorten(printed, 500))
	}
	return version, err
}

func initializeAndList(requests io.Writer, replies *json.Decoder) (version string, err error) {
	hello, err := call(requests, replies, initialize)
	if err != nil {
		return "", err
	}
	listed, err := call(requests, replies, listTools)
	if err == nil && !slices.Contains(listed.Tools, tool{"ring"}) {
		err = errors.New("that server has no tool named ring")
	}
	return hello.ServerInfo.Version, err
}

func call(requests io.Writer, replies *json.Decoder, request string) (result, error) {
	_, _ = io.WriteString(requests, request) // if the server has gone, reading tells
	for {
		var reply struct {
			Result *result
			Error  *struct{ Message string }
		}
		switch err := replies.Decode(&reply); {
		case errors.Is(err, io.EOF):
			return result{}, errors.New("it ended without answering")
		case err != nil:
			return result{}, fmt.Errorf("its output is not MCP (%w)", err)
		case reply.Error != nil:
			return result{}, fmt.Errorf("it refused the handshake (%s)", reply.Error.Message)
		case reply.Result != nil:
			return *reply.Result, nil
		}
	}
}
