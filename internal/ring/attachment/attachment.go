// Package attachment checks and reads the files that an asker names. Its errors
// go back to the agent, so they never quote a file's content.
package attachment

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/picture"
)

// Add gives a request the files at paths, and the local pictures that its
// Markdown names. Relative paths start at dir, or at the working folder if that
// is empty. The error names every file that is refused.
func Add(r *ring.Request, dir string, paths []string) error {
	if len(paths) > ring.MaxFiles {
		return fmt.Errorf("attachments must be up to %d files, but there are %d: send the rest with another ring", ring.MaxFiles, len(paths))
	}
	var errs []error
	for _, path := range paths {
		a, err := load(dir, path)
		if err != nil {
			errs = append(errs, fmt.Errorf(`attachment "%s" is refused: %w`, ring.RevealLine(ring.Shorten(path, ring.MaxAddress)), err))
		}
		r.Attachments = append(r.Attachments, a)
	}
	if len(errs) > 0 {
		return errors.Join(errs...)
	}
	if !r.Permission && !r.Verbatim {
		addNamed(r, dir)
	}
	return nil
}

func load(dir, name string) (ring.Attachment, error) {
	path, err := locate(dir, name)
	if err != nil {
		return ring.Attachment{}, err
	}
	data, err := Read(path)
	if err != nil {
		return ring.Attachment{}, err
	}
	a := ring.Attachment{Name: ring.Shorten(filepath.Base(path), ring.MaxFileName), Size: int64(len(data))}
	switch info, err := picture.Inspect(data); {
	case err == nil:
		a.Width = info.Size.X
		a.Height = info.Size.Y
		a.Content = data
	case errors.Is(err, picture.ErrOther):
		a.Content = excerpt(data)
	default:
		return a, err
	}
	a.Copied = int64(len(a.Content))
	return a, nil
}

// excerpt returns a text file as UTF-8, or nil for any other. A long one keeps
// its start and its end, and says what is left out.
func excerpt(data []byte) []byte {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || len(text) == 0 || bytes.IndexByte(text, 0) >= 0 {
		return nil
	}
	if len(text) > ring.MaxExcerpt {
		const half = ring.MaxExcerpt/2 - 100 // leaves room for the note
		start, end := text[:half], text[len(text)-half:]
		if i := bytes.LastIndexByte(start, '\n'); i > half/2 {
			start = start[:i]
		}
		if i := bytes.IndexByte(end, '\n'); 0 <= i && i < half/2 {
			end = end[i+1:]
		}
		left := ring.Bytes(int64(len(text) - len(start) - len(end)))
		text = fmt.Appendf(nil, "%s\n\n[… %s of this file left out …]\n\n%s", start, left, end)
	}
	// A few bytes of an old code page leave a text readable.
	valid := bytes.ToValidUTF8(text, []byte("?"))
	if !utf8.Valid(text) && len(bytes.ToValidUTF8(text, nil)) < len(text)*3/4 {
		return nil
	}
	return valid
}
