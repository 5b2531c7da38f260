package attachment

import (
	"errors"
	"iter"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// maxAddresses bounds the files that one message can make the asker look at.
const maxAddresses = 4 * ring.MaxAttachments

// addNamed adds the local pictures that Markdown images name. Any other image stays text.
func addNamed(r *ring.Request, dir string) {
	tried := map[string]bool{}
	for address := range imageAddresses(r.Message + "\n" + r.Details) {
		if len(r.Attachments) == ring.MaxAttachments || len(tried) == maxAddresses {
			return
		}
		if tried[address] || strings.HasPrefix(address, "http") && strings.Contains(address, "://") {
			continue
		}
		tried[address] = true
		a, err := load(dir, address)
		if unescaped, _ := url.PathUnescape(address); err != nil && unescaped != address {
			a, err = load(dir, unescaped)
		}
		if err == nil && a.IsPicture() {
			a.Address = address
			r.Attachments = append(r.Attachments, a)
		}
	}
}

// imageAddresses finds what may be the address of an image. Only the window
// parses Markdown, since linking the parser would slow the server's start, and
// it passes over an address that turns out to be in code.
func imageAddresses(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			_, text, _ = strings.Cut(text, "![")
			_, rest, found := strings.Cut(text, "](")
			if !found {
				return
			}
			text = strings.TrimLeft(rest, " \t")
			address := leadingAddress(text[:min(len(text), ring.MaxAddress)])
			if address != "" && !yield(address) {
				return
			}
		}
	}
}

// leadingAddress ends at a space or an unmatched bracket, unless it is within < and >.
func leadingAddress(text string) string {
	if rest, ok := strings.CutPrefix(text, "<"); ok {
		address, _, _ := strings.Cut(rest, ">")
		return address
	}
	depth := 0
	for i, r := range text {
		switch {
		case r <= ' ', r == ')' && depth == 0:
			return text[:i]
		case r == '(':
			depth++
		case r == ')':
			depth--
		}
	}
	return ""
}

// PathOfURL returns the local path that a file URL names.
func PathOfURL(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "file" || u.Path == "" || u.Host != "" && u.Host != "localhost" {
		return "", errors.New("it is not the URL of a local file")
	}
	if onDrive := u.Path[1:]; len(filepath.VolumeName(onDrive)) == len("C:") {
		return filepath.FromSlash(onDrive), nil
	}
	return filepath.FromSlash(u.Path), nil
}
