package process

import (
	"strings"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

const startUnit = 100 * time.Nanosecond

// Status reports false if the process has ended.
func (id ID) Status() (Status, bool) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(id))
	if err != nil {
		return Status{}, false
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // it was only read
	const stillActive = 259
	var code uint32
	var created, unused windows.Filetime
	if windows.GetExitCodeProcess(handle, &code) != nil || code != stillActive || windows.GetProcessTimes(handle, &created, &unused, &unused, &unused) != nil {
		return Status{}, false
	}
	started := uint64(created.Nanoseconds() / 1000) // microseconds stay exact in any reader of JSON
	return Status{ID: id, Parent: id.Parent(), Started: started, Name: programName(id.Executable())}, true
}

// Executable is the path of its program.
func (id ID) Executable() string {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(id))
	if err != nil {
		return ""
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // it was only read
	var path [1024]uint16
	length := uint32(len(path))
	if windows.QueryFullProcessImageName(handle, 0, &path[0], &length) != nil {
		return ""
	}
	return windows.UTF16ToString(path[:length])
}

// Environ returns its variables, which Windows keeps only in the process's own memory.
func (id ID) Environ() []string {
	handle, err := windows.OpenProcess(windows.PROCESS_VM_READ, false, uint32(id))
	if err != nil {
		return nil
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // it was only read
	read := func(at uintptr, into unsafe.Pointer, size uintptr) bool {
		return windows.ReadProcessMemory(handle, at, (*byte)(into), size, nil) == nil
	}
	word := func(at uintptr) (value uintptr) {
		read(at, unsafe.Pointer(&value), unsafe.Sizeof(value))
		return value
	}
	var layout windows.RTL_USER_PROCESS_PARAMETERS
	parameters := word(id.basics().block + unsafe.Offsetof(windows.PEB{}.ProcessParameters))
	const maxBytes = 1 << 20
	text := make([]uint16, min(word(parameters+unsafe.Offsetof(layout.EnvironmentSize)), maxBytes)/2)
	if len(text) == 0 || !read(word(parameters+unsafe.Offsetof(layout.Environment)), unsafe.Pointer(&text[0]), uintptr(2*len(text))) {
		return nil
	}
	return strings.Split(string(utf16.Decode(text)), "\x00")
}

// IsConfined is always false: Windows tells of no such thing without more rights.
func (ID) IsConfined() bool { return false }

// Sockets is always empty: Windows does not tell of another process's sockets.
func (ID) Sockets() []string { return nil }

// All is always empty: nothing needs it on Windows.
func All() []ID { return nil }
