package desktop

// Windows' codes of the keys that Gio has no name for, and of those that stand in for them.
const (
	virtualInsert, virtualMenu         = 0x2D, 0x5D
	virtualF11, virtualF12, virtualF13 = 0x7A, 0x7B, 0x7C
)

// keyForGio passes Insert and the menu key through Gio as F11 and F12, which Ring has no use for.
func keyForGio(code uintptr) uintptr {
	switch code {
	case virtualInsert:
		return virtualF11
	case virtualMenu:
		return virtualF12
	case virtualF11, virtualF12:
		return virtualF13
	}
	return code
}
