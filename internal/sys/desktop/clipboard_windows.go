package desktop

import (
	"bytes"
	"errors"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	closeClipboard             = user32.NewProc("CloseClipboard")
	getClipboardData           = user32.NewProc("GetClipboardData")
	isClipboardFormatAvailable = user32.NewProc("IsClipboardFormatAvailable")
	openClipboard              = user32.NewProc("OpenClipboard")
	registerClipboardFormat    = user32.NewProc("RegisterClipboardFormatW")

	dragQueryFile = windows.NewLazySystemDLL("shell32.dll").NewProc("DragQueryFileW")

	globalLock   = kernel32.NewProc("GlobalLock")
	globalSize   = kernel32.NewProc("GlobalSize")
	globalUnlock = kernel32.NewProc("GlobalUnlock")
)

const (
	cfDIB         = 8 // which Windows also makes of CF_BITMAP and CF_DIBV5
	cfUnicodeText = 13
	cfHDrop       = 15

	// openPatience is for a clipboard manager, which opens the clipboard after each copy.
	openPatience = 500 * time.Millisecond
)

// ReadClipboard waits for the program that holds the clipboard.
func ReadClipboard() (content Clipboard, err error) {
	if !clipboardHas(cfHDrop) && clipboardHas(cfUnicodeText) {
		return Clipboard{HasText: true}, nil
	}
	var dib []byte
	err = withClipboard(0, openPatience, func() (err error) {
		content, dib, err = readOpenClipboard()
		return err
	})
	if dib != nil { // converted only now, since nobody else can use an open clipboard
		content.Picture, err = pngOfDIB(dib)
	}
	return content, err
}

func clipboardHas(format uintptr) bool { return call(isClipboardFormatAvailable, format) != 0 }

func formatNamed(name string) uintptr {
	return call(registerClipboardFormat, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(name))))
}

// withClipboard opens the clipboard for use. Only writing needs an owner, which is a window.
func withClipboard(owner uintptr, patience time.Duration, use func() error) error {
	runtime.LockOSThread() // the thread that opens the clipboard must close it
	defer runtime.UnlockOSThread()
	for start := time.Now(); call(openClipboard, owner) == 0; time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			return errors.New("another program is holding the clipboard: try again")
		}
	}
	defer call(closeClipboard)
	return use()
}

func readOpenClipboard() (content Clipboard, dib []byte, err error) {
	content.Files = droppedFiles()
	if len(content.Files) > 0 {
		return content, nil, nil
	}
	// Programs that have a PNG offer it under this name. It keeps what is transparent.
	content.Picture = clipboardBytes(formatNamed("PNG"))
	if content.Picture != nil {
		const last = "IEND\xAE\x42\x60\x82" // a block of memory may be larger than what was put in it
		if end := bytes.LastIndex(content.Picture, []byte(last)); end >= 0 {
			content.Picture = content.Picture[:end+len(last)]
		}
		return content, nil, nil
	}
	dib = clipboardBytes(cfDIB)
	if dib == nil && clipboardHas(cfDIB) {
		err = errClipboardPicture
	}
	return content, dib, err
}

func droppedFiles() (paths []string) {
	const countThem = 0xFFFFFFFF
	drop := call(getClipboardData, cfHDrop)
	if drop == 0 {
		return nil
	}
	for i := range uint32(call(dragQueryFile, drop, countThem, 0, 0)) {
		length := uint32(call(dragQueryFile, drop, uintptr(i), 0, 0))
		name := make([]uint16, length+1)
		call(dragQueryFile, drop, uintptr(i), uintptr(unsafe.Pointer(&name[0])), uintptr(len(name)))
		paths = append(paths, windows.UTF16ToString(name))
	}
	return paths
}

// clipboardBytes copies, since the memory stays the clipboard's. It returns nil for a format that is not there.
func clipboardBytes(format uintptr) (content []byte) {
	withMemory(call(getClipboardData, format), func(memory []byte) { content = bytes.Clone(memory) })
	return content
}

// withMemory calls use with the bytes of a global block, if it has any.
func withMemory(block uintptr, use func([]byte)) {
	if block == 0 {
		return
	}
	if start := call(globalLock, block); start != 0 {
		defer call(globalUnlock, block)
		use(unsafe.Slice(*(**byte)(unsafe.Pointer(&start)), call(globalSize, block)))
	}
}
