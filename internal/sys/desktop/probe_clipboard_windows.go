package desktop

import (
	"encoding/binary"
	"errors"
	"time"

	"golang.org/x/sys/windows"
)

// borrowPatience is longer than a paste's, since nobody can try again.
const borrowPatience = 3 * time.Second

type clipFormat struct {
	id   uintptr
	data []byte
}

func (p *win32Probe) BorrowClipboard(text string) error {
	data, _ := binary.Append(nil, binary.LittleEndian, windows.StringToUTF16(text))
	return withClipboard(p.backdrop.hwnd.Load(), borrowPatience, func() (err error) {
		p.saved, err = readFormats()
		if err != nil {
			return err
		}
		return writeFormats([]clipFormat{{cfUnicodeText, data}})
	})
}

func (p *win32Probe) ReturnClipboard() error {
	if p.saved == nil {
		return nil
	}
	return withClipboard(p.backdrop.hwnd.Load(), borrowPatience, func() error {
		defer func() { p.saved = nil }()
		return writeFormats(p.saved)
	})
}

func readFormats() ([]clipFormat, error) {
	const bitmap, metafile, palette, enhancedMetafile, ownerDisplay, registered = 2, 3, 9, 14, 0x80, 0xC000
	formats := []clipFormat{}
	for id := callUser("EnumClipboardFormats", 0); id != 0; id = callUser("EnumClipboardFormats", id) {
		switch {
		case id == bitmap || id == palette:
			continue // Windows makes these from the device-independent bitmap, and the reverse
		case id == formatNamed("DataObject") || id == formatNamed("Ole Private Data"):
			continue // they lead to the program that copied, which is about to forget the data
		case id == metafile || id == enhancedMetafile || ownerDisplay <= id && id < registered:
			return nil, errClipboardUnsaved // these are handles, not bytes
		}
		data := clipboardBytes(id)
		if data == nil {
			return nil, errClipboardUnsaved
		}
		formats = append(formats, clipFormat{id, data})
	}
	return formats, nil
}

func writeFormats(formats []clipFormat) (err error) {
	const movable = 2
	callUser("EmptyClipboard")
	for _, format := range formats {
		block := call(kernel32.NewProc("GlobalAlloc"), movable, uintptr(len(format.data)))
		withMemory(block, func(memory []byte) { copy(memory, format.data) })
		if block == 0 || callUser("SetClipboardData", format.id, block) == 0 {
			err = errors.New("the clipboard refused one of its formats")
		}
	}
	return err
}
