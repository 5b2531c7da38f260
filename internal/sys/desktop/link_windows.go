package desktop

import (
	"os"
	"runtime"
	"strings"

	"golang.org/x/sys/windows"
)

func browse(address string) error {
	target, err := windows.UTF16PtrFromString(address)
	if err != nil {
		return err
	}
	_ = completeEnvironment() // the link opens without it too

	// The shell's handlers may need COM on the calling thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE) == nil {
		defer windows.CoUninitialize()
	}
	return windows.ShellExecute(0, nil, target, nil, nil, windows.SW_SHOWNORMAL)
}

// completeEnvironment adds the variables that a program gets from the Start
// menu. This process was given only a few, and a browser inherits them.
func completeEnvironment() error {
	var user windows.Token
	if err := windows.OpenProcessToken(windows.CurrentProcess(), windows.TOKEN_QUERY|windows.TOKEN_DUPLICATE, &user); err != nil {
		return err
	}
	defer user.Close()
	usual, err := user.Environ(false)
	for _, pair := range usual {
		if name, value, _ := strings.Cut(pair, "="); os.Getenv(name) == "" {
			_ = os.Setenv(name, value)
		}
	}
	return err
}
