// Package ntfy carries bytes through an ntfy server. It trusts the server with
// nothing: it follows no address that the server names, and limits all it reads.
package ntfy

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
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

// Send publishes data on a topic that no app subscribes to, and returns the message's id.
func (c *Client) Send(ctx context.Context, topic string, data []byte) (id string, err error) {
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
	_, err := c.post(ctx, http.MethodPost, topic+"?"+query.Encode(), []byte(text))
	return err
}

// Withdraw takes a notification back.
func (c *Client) Withdraw(ctx context.Context, topic, id string) error {
	_, err := c.post(ctx, http.MethodDelete, topic+"/"+id, nil)
	return err
}

// HasFewerLeft reports whether the server says that it takes fewer than n more messages today.
func (c *Client) HasFewerLeft(ctx context.Context, n int) bool {
	var account struct {
		Stats struct {
			Left *int `json:"messages_remaining"`
		}
	}
	err := c.call(ctx, http.MethodGet, "v1/account", nil, &account)
	return err == nil && account.Stats.Left != nil && *account.Stats.Left < n
}

func (c *Client) post(ctx context.Context, method, path string, body []byte) (id string, err error) {
	var stored struct{ ID string }
	if err = c.call(ctx, method, path, body, &stored); err == nil && !isID(stored.ID) {
		err = errNotNtfy
	}
	return stored.ID, err
}

func (c *Client) call(ctx context.Context, method, path string, body []byte, result any) error {
	ctx, cancel := withTimeFor(ctx, len(body))
	defer cancel()
	reply, err := c.do(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(io.LimitReader(reply.Body, maxLine))
	if err != nil || json.Unmarshal(text, result) != nil {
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

func (c *Client) do(ctx context.Context, method, path string, body []byte) (*http.Response, error) {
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
		return response, nil
	}
	defer response.Body.Close()
	return nil, refusalOf(response)
}

// unreachable leaves the address out, since it names a topic.
func unreachable(err error) error {
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err
	}
	return fmt.Errorf("the ntfy server cannot be reached (%w)", err)
}
