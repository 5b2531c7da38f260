// Package mcpserver serves the tools ring and ring_wait over stdio.
package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	progressInterval = 15 * time.Second
	// callAgainTime is how long a model may take to call ring_wait after a call's limit.
	callAgainTime = 10 * time.Second
)

type server struct {
	conn   *stdio
	asker  *ask.Asker
	ledger ledger
}

// Serve runs until ctx ends, the client has gone, or the input has ended and
// every call has its reply.
func Serve(ctx context.Context, in io.Reader, out *os.File, log io.Writer) error {
	s := &server{conn: newStdio(in, out), asker: ask.New(log)}
	defer s.asker.Close()
	if err := config.CheckVariables(); err != nil {
		fmt.Fprintln(log, "ring-mcp:", err)
	}
	sdk := mcp.NewServer(&mcp.Implementation{Name: "ring", Title: "Ring", Version: ring.Release}, &mcp.ServerOptions{
		Instructions: instructions,
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	sdk.AddTool(ringTool(), s.handler(s.ring))
	sdk.AddTool(waitTool(), s.handler(s.ringWait))
	session, err := sdk.Connect(ctx, s.conn, nil)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = s.conn.Close() })()
	if err := session.Wait(); !errors.Is(err, io.EOF) && !errors.Is(err, mcp.ErrConnectionClosed) {
		return err
	}
	return nil
}

// A call is one use of a tool.
type call struct {
	*mcp.CallToolRequest
	client agent.Client
	// conversation is empty unless the client says which one the call is from. One server may serve many.
	conversation string
	// transcriptID is the call's id in its session's transcript, if the client gives it.
	transcriptID string
	settings     config.Settings
	wait         *ask.Wait
	waits        bool
}

// handler wraps the quick part of a tool, which finds the call's ring, in the
// waiting that both tools share.
func (s *server) handler(begin func(*call) error) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if len(request.Params.Arguments) == 0 {
			request.Params.Arguments = []byte("{}")
		}
		c := &call{CallToolRequest: request}
		if info := request.ClientInfo(); info != nil {
			c.client = agent.Calling(info.Name, info.Title)
		}
		c.conversation, c.transcriptID = c.client.Caller(request.Params.Meta)
		var err error
		c.settings, err = config.Read()
		if err == nil {
			err = begin(c)
		}
		if err == nil {
			s.ledger.beginCall(c.wait, c.conversation, c.waits)
		}
		sent := s.conn.letNextIn()

		var r reply
		if err != nil {
			r.add(err.Error())
			r.IsError = true
		} else if err := s.finish(ctx, c, progressToken(sent), &r); err != nil {
			return nil, err
		}
		for _, late := range s.ledger.takeLate(c.conversation) {
			r.addLate(late)
		}
		if !c.client.CancelsAfterReading {
			s.conn.ifUnread(sent.ID, func() { s.ledger.markUnreported(r.told) })
		}
		addPictures(&r.CallToolResult, r.files)
		return &r.CallToolResult, nil
	}
}

// finish waits as long as the call may, and says what became of its ring.
func (s *server) finish(ctx context.Context, c *call, token json.RawMessage, r *reply) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if c.client.FindCall != nil && c.waits {
		go func() {
			if id, awaitCancel := c.client.FindCall(c.Params.Name, c.Params.Arguments); awaitCancel != nil {
				if c.wait.SetCaller("", id); awaitCancel(ctx) {
					cancel()
				}
			}
		}()
	}
	limit := callLimit(c.client, c.settings)
	isOld := c.wait.HasEnded() // so the person may be long gone
	c.await(ctx, limit, token)
	switch {
	case ctx.Err() != nil:
		s.ledger.endCancelled(c.wait)
		return ctx.Err()
	case c.wait.IsDone():
		if c.client.Events != nil {
			c.wait.TellHooks(c.Params.Arguments, !isOld)
		}
		r.addOutcome(s.ledger.endWithOutcome(c.wait))
	case c.waits:
		// The model is about to call again, and the tab should not flicker meanwhile.
		s.ledger.endWithID(c.wait, min(limit/5, callAgainTime))
		r.add(fmt.Sprintf("The user has not answered yet, and the ring is still waiting. "+
			"Call ring_wait with id %s now to keep waiting. Do not ring again.", c.wait.ID))
	default:
		r.told = append(r.told, s.ledger.endWithID(c.wait, 0))
		r.add(ring.LeftOpen(c.wait.ID))
	}
	return nil
}

func (s *server) ring(c *call) error {
	request, waits, err := ring.ReadArguments(c.Params.Arguments, c.settings.TimeoutMs)
	if err != nil {
		return err
	}
	if err := addAttachments(&request, c.Params.Arguments); err != nil {
		return err
	}
	request.Origin = ask.Here(c.client.Title)
	start := s.asker.Start
	if !waits {
		start = s.asker.StartDetached
	}
	c.wait = start(request)
	c.wait.SetCaller(c.conversation, c.transcriptID)
	c.waits = waits
	return nil
}

func (s *server) ringWait(c *call) (err error) {
	var args struct {
		ID string `json:"id"`
	}
	if err := ring.DecodeLeniently(c.Params.Arguments, &args); err != nil {
		return err
	}
	id := strings.TrimSpace(args.ID)
	c.waits = true
	c.wait = s.ledger.find(id)
	if c.wait == nil {
		c.wait, err = s.asker.Resume(id)
	}
	if errors.Is(err, ask.ErrUnknown) {
		return fmt.Errorf("no ring has the id %q: pass the id that ring returned, or ring again", ring.Shorten(id, 60))
	}
	return err
}

// callLimit is how long a call may wait before the client would give up. Zero is no limit.
func callLimit(client agent.Client, settings config.Settings) time.Duration {
	limit := cmp.Or(settings.CallLimitMs, &client.CallLimitMs).Duration()
	return limit - min(limit/5, 10*time.Second)
}

// await returns when the call should reply. A limit of zero is none.
func (c *call) await(ctx context.Context, limit time.Duration, token json.RawMessage) {
	ready := c.wait.Done()
	if !c.waits {
		ready = c.wait.Ready()
	}
	var expired <-chan time.Time
	if limit > 0 {
		expired = time.After(limit)
	}
	progress := time.Tick(progressInterval)
	for waited := progressInterval; ; waited += progressInterval {
		select {
		case <-ready:
			return
		case <-expired:
			return
		case <-ctx.Done():
			return
		case <-progress:
			if token != nil {
				// If this fails the client has gone, and ctx is about to end.
				_ = c.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
					ProgressToken: token, Progress: waited.Seconds(), Message: "Waiting for the user's answer",
				})
			}
		}
	}
}
