package desktop

import (
	"bytes"
	"image"
	"unsafe"

	"github.com/ebitengine/purego/objc"

	"github.com/ring-mcp/ring-mcp/internal/ring/picture"
)

const bitmapFileTypePNG = 4

func pasteboard() objc.ID { return send(class("NSPasteboard"), "generalPasteboard") }

// ReadClipboard waits for the main thread, so it must not be called there.
func ReadClipboard() (content Clipboard, err error) {
	await(func() {
		pool := send(class("NSAutoreleasePool"), "new")
		defer send(pool, "drain")
		content, err = readPasteboard(pasteboard())
	})
	return content, err
}

// A message to nil returns zero, so only the end of each chain is checked.
func readPasteboard(board objc.ID) (Clipboard, error) {
	if files := copiedFiles(board); len(files) > 0 {
		return Clipboard{Files: files}, nil
	}
	text := send(board, "stringForType:", variable[objc.ID]("NSPasteboardTypeString"))
	if get[uint](text, "length") > 0 {
		return Clipboard{HasText: true}, nil
	}
	for _, kind := range []objc.ID{variable[objc.ID]("NSPasteboardTypePNG"), nsString("public.jpeg")} {
		if data := send(board, "dataForType:", kind); data != 0 {
			return Clipboard{Picture: bytesOf(data)}, nil
		}
	}
	tiff := send(board, "dataForType:", variable[objc.ID]("NSPasteboardTypeTIFF"))
	if tiff == 0 {
		return Clipboard{}, nil
	}
	bitmap := send(class("NSBitmapImageRep"), "imageRepWithData:", tiff)
	if bitmap == 0 {
		return Clipboard{}, errClipboardPicture
	}
	if err := picture.CheckSize(image.Pt(get[int](bitmap, "pixelsWide"), get[int](bitmap, "pixelsHigh"))); err != nil {
		return Clipboard{}, err
	}
	png := send(bitmap, "representationUsingType:properties:", uint(bitmapFileTypePNG), send(class("NSDictionary"), "dictionary"))
	if png == 0 {
		return Clipboard{}, errClipboardPicture
	}
	return Clipboard{Picture: bytesOf(png)}, nil
}

func copiedFiles(board objc.ID) (paths []string) {
	urls := send(board, "readObjectsForClasses:options:", send(class("NSArray"), "arrayWithObject:", class("NSURL")), objc.ID(0))
	for _, copied := range elements(urls) {
		// Finder copies references by number. This resolves them, and is nil for any URL but a file's.
		url := send(copied, "filePathURL")
		if url == 0 {
			return nil
		}
		paths = append(paths, get[string](url, "fileSystemRepresentation"))
	}
	return paths
}

func bytesOf(data objc.ID) []byte {
	start := get[uintptr](data, "bytes")
	return bytes.Clone(unsafe.Slice(*(**byte)(unsafe.Pointer(&start)), get[uint](data, "length")))
}
