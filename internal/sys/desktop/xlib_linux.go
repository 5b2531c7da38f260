package desktop

import (
	"github.com/ebitengine/purego"
)

// call runs a C function of a library that Gio has linked.
func call(name string, args ...uintptr) uintptr {
	function, err := purego.Dlsym(purego.RTLD_DEFAULT, name)
	if err != nil {
		return 0
	}
	result, _, _ := purego.SyscallN(function, args...)
	return result
}
