package ring

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A File is something that the person pasted into a reply.
type File struct {
	Name string `json:"name"`
	// Path leads to Ring's copy of a picture, or to any other file where it lies.
	Path string `json:"path,omitempty"`
	Size int64  `json:"size,omitempty"`
	// Width and Height are set for a picture.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
}

// IsPicture reports whether the file is one that Ring can show.
func (f File) IsPicture() bool { return f.Width > 0 }

// String is the line that names the file in an answer.
func (f File) String() string {
	path := f.Path
	if strings.ContainsFunc(path, unicode.IsControl) { // a name must not pass for a further line
		path = strconv.Quote(path)
	}
	if f.IsPicture() {
		return fmt.Sprintf("Attached picture (%dx%d): %s", f.Width, f.Height, path)
	}
	return "Attached file: " + path
}

// Typed is the text without the lines that FullText adds.
func (d Draft) Typed() string {
	if typed, named := strings.CutSuffix(d.Text, d.fileLines()); named && len(d.Files) > 0 {
		return strings.TrimSuffix(typed, "\n")
	}
	return d.Text
}

// FullText is the text and then a line for each file, so that a caller who reads only text misses none.
func (d Draft) FullText() string {
	switch {
	case len(d.Files) == 0:
		return d.Text
	case strings.TrimSpace(d.Typed()) == "":
		return d.fileLines()
	}
	return d.Typed() + "\n" + d.fileLines()
}

func (d Draft) fileLines() string {
	lines := make([]string, len(d.Files))
	for i, f := range d.Files {
		lines[i] = f.String()
	}
	return strings.Join(lines, "\n")
}

// CheckFiles says why an answer cannot hold so many files, or returns nil if it can.
func (r Request) CheckFiles(count int) error {
	switch {
	case count == 0:
	case !r.TakesText():
		return errors.New("this question takes no files, only its options")
	case count > MaxFiles:
		return fmt.Errorf("a reply can have up to %d pictures and files", MaxFiles)
	}
	return nil
}
