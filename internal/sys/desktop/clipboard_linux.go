package desktop

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring/attachment"
)

// How long the clipboard's owner may take. It may have a picture to encode first.
const (
	targetsPatience = time.Second
	contentPatience = 5 * time.Second
)

// bmpFileHeader is all that a BMP file has before its DIB.
const bmpFileHeader = 14

// ReadClipboard waits for the program that holds the clipboard.
func ReadClipboard() (Clipboard, error) {
	display := os.Getenv("DISPLAY")
	if display == "" { // on Wayland only the focused window, which is Gio's, may read it
		return Clipboard{HasText: true}, nil
	}
	return readSelection(display, "CLIPBOARD")
}

func readSelection(display, name string) (Clipboard, error) {
	s, err := openSelection(display, name)
	if err != nil {
		return Clipboard{}, err
	}
	defer s.Close()
	return s.read()
}

func (s *selection) read() (Clipboard, error) {
	offered := s.targets(time.After(targetsPatience))
	// first returns the content in the first of the forms that the owner offers.
	first := func(names ...string) []byte {
		for _, name := range names {
			if target := s.atom(name); slices.Contains(offered, target) {
				return s.convert(target, time.After(contentPatience)).Value
			}
		}
		return nil
	}
	if files := localFiles(string(first("text/uri-list"))); len(files) > 0 {
		return Clipboard{Files: files}, nil
	}
	if text := first("UTF8_STRING", "text/plain;charset=utf-8", "text/plain"); len(text) > 0 {
		return Clipboard{HasText: true, Text: strings.ToValidUTF8(string(text), "\uFFFD")}, nil
	}
	var latin1 []rune
	for _, b := range first("STRING") {
		latin1 = append(latin1, rune(b))
	}
	if len(latin1) > 0 {
		return Clipboard{HasText: true, Text: string(latin1)}, nil
	}
	if picture := first("image/png", "image/jpeg", "image/webp", "image/gif"); len(picture) > 0 {
		return Clipboard{Picture: picture}, nil
	}
	if bitmap := first("image/bmp"); len(bitmap) > bmpFileHeader { // all that WSL passes on
		picture, err := pngOfDIB(bitmap[bmpFileHeader:])
		return Clipboard{Picture: picture}, err
	}
	return Clipboard{}, s.err
}

// localFiles reads a list of URIs. One that is no local file makes all of it text.
func localFiles(list string) (paths []string) {
	for line := range strings.Lines(list) {
		line = strings.Trim(line, "\r\n\x00")
		if line == "" || line[0] == '#' {
			continue
		}
		path, err := attachment.PathOfURL(line)
		if err != nil {
			return nil
		}
		paths = append(paths, path)
	}
	return paths
}
