package desktop

import "github.com/ebitengine/purego/objc"

// Prepare must be called on the main thread before Gio runs. After an error Gio
// must not run, because AppKit aborts a process that cannot reach the desktop.
func Prepare() error {
	if _, err := Connect(); err != nil {
		return err
	}
	// Gio's own handler takes the focus and a place in the Dock.
	define("GioAppDelegate", "applicationDidFinishLaunching:", "v@:@", func(objc.ID, objc.SEL, objc.ID) { launched() })
	define("GioAppDelegate", "quit:", "v@:@", forCurrent((*appKitWindow).quit))
	define("GioWindowDelegate", "windowWillClose:", "v@:@", forCurrent((*appKitWindow).willClose))
	define("GioWindowDelegate", "windowDidMove:", "v@:@", forCurrent((*appKitWindow).didMove))
	// Without this, a click in a window that lacks the focus would only bring the focus.
	define("GioView", "acceptsFirstMouse:", "B@:@", func(objc.ID, objc.SEL, objc.ID) bool { return true })
	watchInput()
	return nil
}

func launched() {
	// Only an accessory, which has no place in the Dock, may join another app's fullscreen space.
	const accessory = 1
	send(application(), "setActivationPolicy:", accessory)

	menu := send(send(send(application(), "mainMenu"), "itemAtIndex:", 0), "submenu")
	// Quit closes the window, and so dismisses. A process that just ended would be started again.
	send(send(menu, "itemWithTitle:", nsString("Quit")), "setAction:", objc.RegisterName("quit:"))
	// Neither the Dock nor ⌘Tab would bring a hidden window back.
	if hide := send(menu, "itemWithTitle:", nsString("Hide")); hide != 0 {
		send(menu, "removeItem:", hide)
	}
}

// forCurrent makes an Objective-C method that acts on the open window, if there is one.
func forCurrent(act func(*appKitWindow)) func(objc.ID, objc.SEL, objc.ID) {
	return func(objc.ID, objc.SEL, objc.ID) {
		if current != nil {
			act(current)
		}
	}
}
