package console

import (
	"unicode/utf16"

	"golang.org/x/sys/windows"
)

// fromCodePage fails with no console, since the code page could only be guessed.
func fromCodePage(data []byte) (text []byte, ok bool) {
	const refuseInvalid = 0x8 // MB_ERR_INVALID_CHARS
	page, err := windows.GetConsoleOutputCP()
	if err != nil {
		return nil, false
	}
	units := make([]uint16, len(data)) // no character has more units than bytes
	count, err := windows.MultiByteToWideChar(page, refuseInvalid, &data[0], int32(len(data)), &units[0], int32(len(units)))
	return []byte(string(utf16.Decode(units[:count]))), err == nil
}
