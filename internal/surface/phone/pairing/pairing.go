// Package pairing is what this machine and a phone share: one secret, and the
// keys and topics that follow from it. site/pairing.js in package phonepage is the other half.
package pairing

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

const (
	fileName    = "phone.key"
	maxFileSize = 16 << 10
	secretSize  = 32
)

// ErrNone means that no phone is paired.
var ErrNone = errors.New("no phone is paired: run `ring-mcp phone pair`")

// A Pairing is the content of the key file.
type Pairing struct {
	// Secret is in base64url, as in the link.
	Secret string `json:"secret"`
	// Machine stays the same from one pairing to the next, so that the page can drop the old one.
	Machine string `json:"machine"`
	Name    string `json:"name"`
	Server  string `json:"server"`
	Page    string `json:"page"`
	Token   string `json:"token,omitempty"`
	// Proxy is the one that pair found in its environment, which the daemon does not get.
	Proxy        string `json:"proxy,omitempty"`
	AllowPrompts bool   `json:"allowPrompts,omitempty"`
	// NeedsConfirming means that rings do not rely on the phone until its page has been heard from.
	NeedsConfirming bool `json:"needsConfirming,omitempty"`
}

// New checks the addresses of p, and gives it a new secret.
func New(p Pairing) (Pairing, error) {
	secret := make([]byte, secretSize)
	_, _ = rand.Read(secret) // it never fails
	p.Secret = base64.RawURLEncoding.EncodeToString(secret)
	p.Server = strings.TrimRight(p.Server, "/")
	p.Machine = cmp.Or(Earlier().Machine, rand.Text()[:8])
	p.NeedsConfirming = true
	if err := p.validate(); err != nil {
		return p, err
	}
	if proxy := proxyFor(p.Server); proxy != nil {
		p.Proxy = proxy.String()
	}
	return p, nil
}

func proxyFor(address string) *url.URL {
	u, _ := url.Parse(address) // it has been checked
	proxy, _ := http.ProxyFromEnvironment(&http.Request{URL: u})
	return proxy
}

func (p Pairing) validate() error {
	server, serverErr := parseAddress("server", p.Server)
	page, pageErr := parseAddress("page", p.Page)
	switch err := errors.Join(serverErr, pageErr); {
	case err != nil:
		return err
	case strings.EqualFold(strings.TrimSuffix(server.Host, ":443"), strings.TrimSuffix(page.Host, ":443")):
		return errors.New("the page must have a host of its own, or the ntfy server could read its key")
	case len(p.secret()) != secretSize:
		return errors.New("its key is damaged")
	case strings.ContainsFunc(p.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return errors.New("the token must be one word, such as tk_ and 29 letters")
	}
	return nil
}

// parseAddress takes for loopback only the two names that the page's content policy does.
func parseAddress(what, address string) (*url.URL, error) {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Hostname() == "":
		return nil, fmt.Errorf("the %s's address must look like https://example.org", what)
	case u.User != nil || strings.ContainsAny(address, "?#"):
		return nil, fmt.Errorf("the %s's address must have no user, ? or #", what)
	case u.Scheme == "https", u.Scheme == "http" && (u.Hostname() == "localhost" || u.Hostname() == "127.0.0.1"):
		return u, nil
	}
	return nil, fmt.Errorf("the %s's address must start with https://, unless it is on localhost or 127.0.0.1", what)
}

// Link pairs the browser that opens it. All that matters is in its fragment, which no server gets.
func (p Pairing) Link() string {
	fields := url.Values{"k": {p.Secret}, "m": {p.Machine}, "n": {p.Name}, "s": {p.Server}}
	if p.Token != "" {
		fields.Set("t", p.Token)
	}
	return p.Page + "#" + strings.NewReplacer("%2F", "/", "%3A", ":").Replace(fields.Encode())
}

// Client returns a client of the pairing's server.
func (p Pairing) Client() *ntfy.Client { return ntfy.New(p.Server, p.Token, p.Proxy) }

// Path is where the key file is, or would be.
func Path() (string, error) {
	config.Inherit()
	dir, err := config.SettingsDir()
	return filepath.Join(dir, fileName), err
}

// Exists reports whether there is a key file, sound or not.
func Exists() bool {
	path, err := Path()
	if err == nil {
		_, err = os.Stat(path)
	}
	return err == nil
}

// Load reads the key file.
func Load() (p Pairing, err error) {
	path, err := Path()
	if err != nil {
		return p, ErrNone
	}
	file, err := atomicfile.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, ErrNone
	}
	if err != nil {
		return p, err
	}
	defer file.Close()
	if json.NewDecoder(io.LimitReader(file, maxFileSize)).Decode(&p) != nil {
		err = errors.New("it is damaged")
	} else {
		err = p.validate()
	}
	if err != nil {
		return Pairing{}, fmt.Errorf("%s cannot be used (%w): run `ring-mcp phone pair` again", path, err)
	}
	return p, nil
}

// Save replaces the key file with one that only the user can read.
func (p Pairing) Save() error {
	path, err := Path()
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, append(data, '\n'))
}

// Forget deletes the key file.
func Forget() error {
	if !Exists() {
		return ErrNone
	}
	if p, err := Load(); err == nil {
		_ = p.Memory().save() // without it, the page lists the next pairing beside this one
	}
	path, _ := Path() // it exists
	return atomicfile.Remove(path)
}
