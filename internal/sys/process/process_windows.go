package process

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// query fills in one class of information about the process.
func (id ID) query(class int32, into unsafe.Pointer, size uintptr) bool {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(id))
	if err != nil {
		return false
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // it was only read
	return windows.NtQueryInformationProcess(handle, class, into, uint32(size), nil) == nil
}

// Args returns the command line, the program's name first.
func (id ID) Args() []string {
	var line struct {
		windows.NTUnicodeString
		_ [32768]uint16 // the text that it points at, which cannot be longer
	}
	if !id.query(windows.ProcessCommandLineInformation, unsafe.Pointer(&line), unsafe.Sizeof(line)) {
		return nil
	}
	args, _ := windows.DecomposeCommandLine(line.String())
	return args
}

// Parent is zero if the process has ended.
func (id ID) Parent() ID {
	return ID(id.basics().parent)
}

// basics is PROCESS_BASIC_INFORMATION. Its address is a number, because Go's
// garbage collector must not meet a pointer into another process.
type basics struct {
	_, block uintptr
	_        [3]uintptr
	parent   uintptr
}

func (id ID) basics() (info basics) {
	id.query(windows.ProcessBasicInformation, unsafe.Pointer(&info), unsafe.Sizeof(info))
	return info
}

// Children lists the processes that it has started and that still run.
func (id ID) Children() (children []ID) {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return nil
	}
	defer windows.CloseHandle(snapshot) //nolint:errcheck // it was only read
	entry := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err = windows.Process32First(snapshot, &entry); err == nil; err = windows.Process32Next(snapshot, &entry) {
		if ID(entry.ParentProcessID) == id {
			children = append(children, ID(entry.ProcessID))
		}
	}
	return children
}

// LacksTerminal is always false: Windows does not tell of another process's console.
func (ID) LacksTerminal() bool { return false }

// Detached are the attributes of a child that signals to its parent's console must not reach.
func Detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}

// Terminal is always empty: a console is no device.
func (ID) Terminal() string { return "" }
