package desktop

import "errors"

// A Clipboard is what a paste should take: copied files if there are any, since
// file managers add their names as text; else text; else a picture. The zero
// value means that there is none of these.
type Clipboard struct {
	Files []string
	// HasText with no Text leaves the reading to the toolkit.
	HasText bool
	Text    string
	// Picture is an image file's content. It may be cut off past the limit for files.
	Picture []byte
}

// errClipboardUnsaved keeps the self-test from borrowing the clipboard.
var errClipboardUnsaved = errors.New("the clipboard holds something that could not be put back")

var errClipboardPicture = errors.New("the clipboard's picture is of a kind that Ring cannot read: save it as a PNG, and copy that file")
