package desktop

import "github.com/ebitengine/purego/objc"

func runningApp(pid int32) objc.ID {
	return send(class("NSRunningApplication"), "runningApplicationWithProcessIdentifier:", pid)
}

// WindowsOf names an app by its process. A helper, which has no place in the Dock, does not count.
func (appKit) WindowsOf(pid int) (windows []uint64) {
	const regular = 0
	await(func() {
		if app := runningApp(int32(pid)); app != 0 && get[int](app, "activationPolicy") == regular {
			windows = []uint64{uint64(pid)}
		}
	})
	return windows
}

func (appKit) Title(uint64) string { return "" }
func (appKit) IsPartial() bool     { return false }

func (appKit) Front() (pid uint64) {
	await(func() { pid = uint64(frontProcess()) })
	return pid
}

// frontProcess is that of the app that gets the keys, or zero.
func frontProcess() int {
	front := send(send(class("NSWorkspace"), "sharedWorkspace"), "frontmostApplication")
	return int(get[int32](front, "processIdentifier"))
}

func (appKit) Raise(pid uint64) {
	const ignoringOtherApps = 1 << 1 // which macOS 14 ignores: there, the app in front must yield
	await(func() {
		app := runningApp(int32(pid))
		if app != 0 && get[bool](application(), "respondsToSelector:", objc.RegisterName("yieldActivationToApplication:")) {
			send(application(), "yieldActivationToApplication:", app)
		}
		send(app, "unhide")
		send(app, "activateWithOptions:", uint(ignoringOtherApps))
	})
}

func (w *appKitWindow) SetBelow(below bool) {
	const normalLevel = 0
	post(func() {
		if below {
			send(w.window(), "setLevel:", normalLevel)
			send(w.window(), "orderBack:", 0)
		} else {
			send(w.window(), "setLevel:", belowInputMethods)
			w.reveal()
		}
	})
}
