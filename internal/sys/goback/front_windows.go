package goback

import "golang.org/x/sys/windows"

// FrontWindow is the window that has the keyboard, or zero.
func FrontWindow() uint64 { return uint64(windows.GetForegroundWindow()) }
