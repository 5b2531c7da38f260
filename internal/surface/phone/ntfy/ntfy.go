// Package ntfy carries bytes through an ntfy server. It trusts the server with
// nothing: it follows no address that the server names, and limits all it reads.
package ntfy

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	// MaxInline is the most that fits in a message as base64. More needs an attachment.
	MaxInline = 3000
	// MaxAttachment is within the public server's 2 MB.
	MaxAttachment = 1_950_000

	replyLimit = 10 * time.Second
	// slowestLink is the bytes a second that an attachment is given time for.
	slowestLink = 30_000
)

// A Client talks to one server.
type Client struct {
	server, token string
	http          *http.Client
}

// New returns a client. The token and the proxy may be empty.
func New(server, token, proxy string) *Client {
	transport := &http.Transport{ForceAttemptHTTP2: true, HTTP2: &http.HTTP2Config{SendPingTimeout: silenceLimit / 2}}
	if proxy != "" {
		transport.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(proxy) }
	}
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{server, token, &http.Client{Transport: transport, CheckRedirect: noRedirect}}
}

// A Refusal is an answer of the server other than success.
type Refusal struct {
	Status int
	Words  string
}

func (r *Refusal) Error() string {
	switch r.Status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return "the ntfy server refuses access: pair again with a --token that may read and write the topics ring-*"
	case http.StatusTooManyRequests:
		return fmt.Sprintf("the ntfy server is limiting requests (%s)", r.Words)
	}
	return fmt.Sprintf("the ntfy server answers %d (%s)", r.Status, r.Words)
}

// IsFinal reports whether the same request would be refused again later.
func IsFinal(err error) bool {
	r, refused := errors.AsType[*Refusal](err)
	return refused && r.Status < http.StatusInternalServerError && r.Status != http.StatusTooManyRequests
}

// Send publishes data on a topic that no app subscribes to.
func (c *Client) Send(ctx context.Context, topic string, data []byte) error {
	query := url.Values{"firebase": {"no"}}
	if len(data) > MaxInline {
		query.Set("filename", "ring.bin")
	} else {
		data = base64.StdEncoding.AppendEncode(nil, data)
	}
	return c.post(ctx, http.MethodPost, topic+"?"+query.Encode(), data)
}

// Notify shows a notification that opens an address. One with the same id takes its place.
func (c *Client) Notify(ctx context.Context, topic, id, title, text, address string) error {
	query := url.Values{"sid": {id}, "title": {title}, "click": {address}, "priority": {"high"}}
	return c.post(ctx, http.MethodPost, topic+"?"+query.Encode(), []byte(text))
}

// Withdraw takes a notification back.
func (c *Client) Withdraw(ctx context.Context, topic, id string) error {
	return c.post(ctx, http.MethodDelete, topic+"/"+id, nil)
}

func (c *Client) post(ctx context.Context, method, path string, body []byte) error {
	ctx, cancel := withTimeFor(ctx, len(body))
	defer cancel()
	reply, err := c.do(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer reply.Close()
	var stored struct{ ID string }
	text, err := io.ReadAll(io.LimitReader(reply, maxLine))
	if err != nil || json.Unmarshal(text, &stored) != nil || stored.ID == "" {
		return errNotNtfy
	}
	return nil
}

var (
	errSilent  = errors.New("it does not answer")
	errNotNtfy = errors.New("what answers at the server's address is not ntfy")
)

func withTimeFor(ctx context.Context, size int) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, replyLimit+time.Duration(size/slowestLink)*time.Second, errSilent)
}

func (c *Client) do(ctx context.Context, method, path string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.server+"/"+path, bytes.NewReader(body))
	if err != nil {
		return nil, unreachable(err)
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, unreachable(err)
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	var problem struct{ Error string }
	_ = json.NewDecoder(io.LimitReader(response.Body, maxLine)).Decode(&problem) // a proxy's is not JSON
	words := cmp.Or(problem.Error, http.StatusText(response.StatusCode))
	return nil, &Refusal{response.StatusCode, ring.Shorten(ring.RevealLine(words), 120)}
}

// unreachable leaves the address out, since it names a topic.
func unreachable(err error) error {
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err
	}
	return fmt.Errorf("the ntfy server cannot be reached (%w)", err)
}
