package goback

// FrontWindow is always zero: macOS lets Ring bring forward an app, but not one of its windows.
func FrontWindow() uint64 { return 0 }
