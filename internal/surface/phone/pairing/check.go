package pairing

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/phonepage"
)

// ErrNoAttachments means that the server works, but only for short messages.
var ErrNoAttachments = errors.New("the server takes no attachments, so pictures, long rings and long replies cannot pass: set its attachment-cache-dir and base-url")

// ErrOtherPage means that the page is not the one that this build would write.
var ErrOtherPage = errors.New("differs from this version's")

// CheckServer sends a message through the server and back.
func (p Pairing) CheckServer(ctx context.Context) error {
	noise := make([]byte, ntfy.MaxInline+1)
	_, _ = rand.Read(noise) // it never fails
	client := p.Client()
	err := client.Probe(ctx, p.Topic(probe), noise)
	if ntfy.IsFinal(err) && client.Probe(ctx, p.Topic(probe), noise[:16]) == nil {
		return ErrNoAttachments
	}
	return err
}

// CheckPage compares each of the page's files with this build's.
func (p Pairing) CheckPage(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	// Unlike the server, a static host may redirect, as from a folder to its index.
	served, base, err := fetch(ctx, p.Page)
	if err != nil {
		return err
	}
	if !bytes.Contains(served, []byte(phonepage.Mark)) {
		return errors.New("what is at that address is not Ring's page")
	}
	for name, content := range phonepage.Files() {
		served, _, err := fetch(ctx, base.ResolveReference(&url.URL{Path: name}).String())
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if !bytes.Equal(served, content) {
			return fmt.Errorf("its %s %w", name, ErrOtherPage)
		}
	}
	return nil
}

// pageClient holds a redirect to the rule for the page's address, since a browser takes the link's key along.
var pageClient = &http.Client{CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
	if len(earlier) >= 10 {
		return errors.New("its host redirects too often")
	}
	_, err := parseAddress("page", next.URL.Scheme+"://"+next.URL.Host)
	return err
}}

func fetch(ctx context.Context, address string) (content []byte, from *url.URL, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, nil, err
	}
	response, err := pageClient.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, nil, fmt.Errorf("its host answers %d", response.StatusCode)
	}
	content, err = io.ReadAll(io.LimitReader(response.Body, 1<<20))
	return content, response.Request.URL, err
}
