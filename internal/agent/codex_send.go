package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"

	"github.com/coder/websocket"
	"github.com/google/uuid"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// hasCodexQueue is false for a version that has no `codex queue`.
func hasCodexQueue() bool { return len(glob(codexDir(), "queue_*.sqlite")) > 0 }

// sendToCodex does what `codex queue` does, which would show the text to every user in its arguments.
// A session that runs without the shared server looks in the queue every ten seconds.
func sendToCodex(ctx context.Context, e Event, program process.ID, text string) error {
	if _, runs := program.Status(); !runs {
		return errors.New("it has quit")
	}
	server, err := connectToCodex(ctx, program)
	if err != nil {
		return err
	}
	defer server.Close()
	type object = map[string]any
	return callInTurn(server,
		object{"method": "initialize", "params": object{
			"clientInfo": object{"name": "ring-mcp", "version": "1"}, "capabilities": object{"experimentalApi": true},
		}},
		object{"method": "thread/queue/add", "params": object{
			"threadId": e.Session, "clientUserMessageId": uuid.NewString(), "input": []object{{"type": "text", "text": text}},
		}})
}

// callInTurn sends each request once the last has succeeded. The protocol is JSON-RPC without its version.
func callInTurn(server io.ReadWriter, requests ...map[string]any) error {
	answers := json.NewDecoder(server)
	for id, request := range requests {
		request["id"] = id
		if err := json.NewEncoder(server).Encode(request); err != nil {
			return err
		}
		var answer struct {
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		for answer.Result == nil { // notifications have neither
			if err := answers.Decode(&answer); err != nil {
				return fmt.Errorf("its server did not answer: %w", err)
			}
			if answer.Error != nil {
				return errors.New(answer.Error.Message)
			}
		}
	}
	return nil
}

// connectToCodex starts a server of its own if it cannot reach the shared one. All use the same queue.
func connectToCodex(ctx context.Context, program process.ID) (io.ReadWriteCloser, error) {
	if program.IsCodexServer() {
		if server, err := dialCodexServer(ctx); err == nil {
			return server, nil
		}
	}
	return startCodexServer(ctx, program)
}

func dialCodexServer(ctx context.Context) (io.ReadWriteCloser, error) {
	// It is a link, since the path of a socket must be short.
	path, err := filepath.EvalSymlinks(filepath.Join(codexDir(), "app-server-control", "app-server-control.sock"))
	if err != nil {
		return nil, err
	}
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", path)
	}
	client := &http.Client{Transport: &http.Transport{DialContext: dial}}
	conn, _, err := websocket.Dial(ctx, "ws://localhost/", &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // the connection owns it
	if err != nil {
		return nil, err
	}
	return websocket.NetConn(ctx, conn, websocket.MessageText), nil
}

// A child is a program to talk to. It ends when its input does.
type child struct {
	io.Reader
	io.WriteCloser
}

func startCodexServer(ctx context.Context, program process.ID) (io.ReadWriteCloser, error) {
	cmd := exec.CommandContext(ctx, program.Executable(), "app-server")
	cmd.SysProcAttr = process.Detached()
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return child{out, in}, cmd.Start()
}
