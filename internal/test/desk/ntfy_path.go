//go:build linux

package desk

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"
)

// A Path is the network between one end and an Ntfy, which a test can break.
type Path struct {
	URL string
	// Requests counts those that have set out, and Refusals those that the server answered with 429.
	Requests, Refusals atomic.Int32

	host *httptest.Server

	mu sync.Mutex
	// Unless they are nil, these answer in the server's place: every request, or only the messages.
	block, standIn http.HandlerFunc
}

// NewPath opens a further address of the server.
func (n *Ntfy) NewPath() *Path {
	p := &Path{}
	server, _ := url.Parse(n.URL)
	proxy := httputil.NewSingleHostReverseProxy(server)
	proxy.FlushInterval = -1
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	proxy.ModifyResponse = func(response *http.Response) error {
		if response.StatusCode == http.StatusTooManyRequests {
			p.Refusals.Add(1)
		}
		return nil
	}
	p.host = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.Requests.Add(1)
		p.mu.Lock()
		block, standIn := p.block, p.standIn
		p.mu.Unlock()
		switch {
		case block != nil:
			block(w, r)
		case standIn != nil && r.Method == http.MethodPost:
			w.Header().Set("Access-Control-Allow-Origin", "*")
			standIn(w, r)
		default:
			proxy.ServeHTTP(w, r)
		}
	}))
	p.URL = p.host.URL
	n.desk.T.Cleanup(func() {
		p.Cut()
		p.host.Close()
	})
	return p
}

func (p *Path) set(block, standIn http.HandlerFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.block, p.standIn = block, standIn
}

// Cut drops every connection, and each new one.
func (p *Path) Cut() {
	p.set(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, nil)
	p.host.CloseClientConnections()
}

// Mend lets everything pass again.
func (p *Path) Mend() { p.set(nil, nil) }

// Refuse answers each message with that status.
func (p *Path) Refuse(status int) {
	p.set(nil, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
}

// Ban drops every connection, and asks each new one to stay away for an hour.
func (p *Path) Ban() {
	p.set(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	}, nil)
	p.host.CloseClientConnections()
}

// Intercept returns the first message that act causes. The server never gets that, but its sender thinks so.
func (p *Path) Intercept(d *Desk, act func()) string {
	d.T.Helper()
	var caught Output
	p.set(nil, func(w http.ResponseWriter, r *http.Request) {
		p.Mend()
		message, _ := io.ReadAll(r.Body)
		_, _ = caught.Write(message)
		_, _ = io.WriteString(w, `{"time":1}`)
	})
	act()
	d.Await("a message", func() bool { return caught.String() != "" })
	return caught.String()
}
