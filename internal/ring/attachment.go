package ring

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Limits of the files that come with a question or go with an answer.
const (
	MaxFiles     = 8
	MaxFileBytes = 20 << 20
	MaxPixels    = 50_000_000
	// MaxAttachments also counts the pictures that a message names.
	MaxAttachments = 2 * MaxFiles
	// MaxExcerpt is how many bytes of a text file are shown.
	MaxExcerpt  = 200_000
	MaxFileName = 255
	MaxAddress  = 1024
)

// An Attachment describes a file that the asker has copied beside its request.
// The copy is found by the ring's id and the attachment's position, never by a name.
type Attachment struct {
	Name string `json:"name"`
	// Address is what a Markdown image calls the picture. It is shown there.
	Address string `json:"address,omitempty"`
	// Size is that of the original. Copied is less for a long text, and zero for
	// a file that is neither text nor a picture.
	Size   int64 `json:"size"`
	Copied int64 `json:"copied,omitempty"`
	// Width and Height are set for a picture.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`

	// Content is the copy, until the request is posted.
	Content []byte `json:"-"`
}

// UnmarshalJSON refuses the tool's form, a path.
func (a *Attachment) UnmarshalJSON(data []byte) error {
	type fields Attachment
	if json.Unmarshal(data, (*fields)(a)) != nil {
		return errors.New("attachments in the spool must describe copies, since Ring opens no path that a request names: use `ring-mcp ask --attach`")
	}
	return nil
}

// IsPicture reports whether the copy is one.
func (a Attachment) IsPicture() bool { return a.Width > 0 }

// String is the name and the size.
func (a Attachment) String() string {
	if a.IsPicture() {
		return fmt.Sprintf("%s · %d × %d", a.Name, a.Width, a.Height)
	}
	return a.Name + " · " + Bytes(a.Size)
}

// Attached lists the attachments that only a surface can tell of: the message names the others.
func (r Request) Attached() []Attachment {
	return slices.DeleteFunc(slices.Clone(r.Attachments), func(a Attachment) bool { return a.Address != "" })
}

func (r Request) checkAttachments() error {
	if len(r.Attachments) > MaxAttachments || len(r.Attached()) > MaxFiles {
		return fieldError("attachments", "it has %d", len(r.Attachments))
	}
	for _, a := range r.Attachments {
		isNamed := a.Name != "" && !anyLonger(MaxFileName, a.Name) && len(a.Address) <= MaxAddress
		hasSize := 0 <= a.Size && a.Size <= MaxFileBytes && 0 <= a.Copied && a.Copied <= MaxFileBytes
		if !isNamed || !hasSize || (a.Width != 0 || a.Height != 0) && !IsValidPicture(a.Width, a.Height) {
			return fmt.Errorf("attachment %q must have a name, and be within %s and %d megapixels",
				Shorten(a.Name, 60), Bytes(MaxFileBytes), MaxPixels/1_000_000)
		}
	}
	return nil
}

// IsValidPicture reports whether a picture of that size is within the limit.
func IsValidPicture(width, height int) bool {
	return width > 0 && height > 0 && width <= MaxPixels/height
}

// Bytes words a file's size.
func Bytes(n int64) string {
	switch {
	case n < 1<<10:
		return fmt.Sprintf("%d B", n)
	case n < 1<<20:
		return fmt.Sprintf("%d KB", n>>10)
	case n%(1<<20) == 0:
		return fmt.Sprintf("%d MB", n>>20)
	}
	return fmt.Sprintf("%.1f MB", float64(n)/(1<<20))
}
