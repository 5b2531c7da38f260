package desktop

import (
	"errors"
	"os"
	"slices"

	"github.com/ebitengine/purego/objc"
	"golang.org/x/sys/unix"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
)

// appKitProbe's fields belong to the main thread.
type appKitProbe struct {
	backdrop     objc.ID
	isFullscreen bool
	keys, losses int
	keyPipe      *os.File
	// saved is an array of pasteboard items, or zero unless the clipboard is borrowed.
	saved objc.ID
}

// Probe runs serve with the desktop, and exits. It must be called on the main thread.
func Probe(serve func(probe.Desktop)) {
	const regular = 0 // no other kind of app can have a fullscreen Space
	send(application(), "setActivationPolicy:", regular)
	go func() {
		serve(&appKitProbe{})
		os.Exit(0)
	}()
	send(application(), "run")
}

func (*appKitProbe) Describe() probe.Description {
	version, _ := unix.Sysctl("kern.osproductversion")
	return probe.Description{Name: "macOS " + version}
}

func (p *appKitProbe) OpenBackdrop() (err error) {
	p.keyPipe, err = createKeyPipe()
	if err != nil {
		return err
	}
	on := func(selector string, do func()) objc.MethodDef {
		return objc.MethodDef{Cmd: objc.RegisterName(selector), Fn: func(objc.ID, objc.SEL, objc.ID) { do() }}
	}
	// The window is its own delegate, and gets the keys since no view takes them.
	kind, err := objc.RegisterClass("RingBackdrop", objc.GetClass("NSWindow"), nil, nil, []objc.MethodDef{
		on("keyDown:", func() { p.keys++ }),
		on("windowDidResignKey:", func() { p.losses++ }),
		on("windowDidEnterFullScreen:", func() { p.isFullscreen = true }),
	})
	if err != nil {
		return err
	}
	await(func() {
		const titled, resizable, buffered, fullScreenPrimary = 1 << 0, 1 << 3, 2, 1 << 7
		cursor := get[point](class("NSEvent"), "mouseLocation") // on whose screen Ring's window opens
		frame := rect{X: cursor.X - 100, Y: cursor.Y - 100, Width: 200, Height: 200}
		p.backdrop = send(send(objc.ID(kind), "alloc"), "initWithContentRect:styleMask:backing:defer:", frame, titled|resizable, buffered, false)
		send(p.backdrop, "setDelegate:", p.backdrop)
		send(p.backdrop, "setCollectionBehavior:", fullScreenPrimary)
		send(send(p.backdrop, "contentView"), "addSubview:", send(class("NSTextField"), "labelWithString:", nsString(probe.Notice)))
		send(application(), "activateIgnoringOtherApps:", true)
		send(p.backdrop, "makeKeyAndOrderFront:", 0)
		send(p.backdrop, "toggleFullScreen:", 0)
	})
	return nil
}

func (p *appKitProbe) holder(pid int) probe.Holder {
	switch owner := frontProcess(); {
	case owner == 0 || owner == os.Getpid() && !get[bool](p.backdrop, "isKeyWindow"):
		return probe.Nobody
	case owner == os.Getpid():
		return probe.Backdrop
	case owner == pid:
		return probe.Ring
	}
	return probe.Stranger
}

// Look reads no pixels and no titles, which would need the person's permission.
func (p *appKitProbe) Look(pid int) (view probe.View) {
	await(func() {
		view = probe.View{Keyboard: p.holder(pid), IsFullscreen: p.isFullscreen, Keys: p.keys, Losses: p.losses}
		const onScreenOnly, menuBarLevel = 1, 24
		frontToBack := function[func(options, relativeTo uint32) objc.ID]("CGWindowListCopyWindowInfo")(onScreenOnly, 0)
		defer send(frontToBack, "release")
		for _, window := range elements(frontToBack) {
			switch {
			case int(number(window, "kCGWindowNumber")) == get[int](p.backdrop, "windowNumber"):
				view.IsOnTop = view.IsOpen
			case int(number(window, "kCGWindowOwnerPID")) == pid && number(window, "kCGWindowLayer") < menuBarLevel && !view.IsOpen:
				view.IsOpen = true
				view.IsBlank = number(window, "kCGWindowAlpha") < 1
				view.IsOnScreen = isOnOneDisplay(window)
			}
		}
	})
	return view
}

// entry looks a window's description up by the name of one of Core Graphics' keys.
func entry(window objc.ID, key string) objc.ID {
	return send(window, "objectForKey:", variable[objc.ID](key))
}

func number(window objc.ID, key string) float64 {
	return get[float64](entry(window, key), "doubleValue")
}

func isOnOneDisplay(window objc.ID) bool {
	var r rect
	screens := elements(send(class("NSScreen"), "screens"))
	toRect := function[func(objc.ID, *rect) bool]("CGRectMakeWithDictionaryRepresentation")
	if len(screens) == 0 || !toRect(entry(window, "kCGWindowBounds"), &r) {
		return false
	}
	r.Y = get[rect](screens[0], "frame").Height - r.Y - r.Height // here it grew downwards from the top
	inPoints := Monitor{Scale: 1}.pixels
	return slices.ContainsFunc(screens, func(screen objc.ID) bool { return inPoints(r).In(inPoints(get[rect](screen, "frame"))) })
}

func (p *appKitProbe) Press(key probe.Key, to probe.Holder, pid int) (holder probe.Holder, err error) {
	await(func() {
		holder = p.holder(pid)
		switch {
		case holder != to:
		case to == probe.Backdrop:
			postKey(p.backdrop, key)
		default:
			_, err = p.keyPipe.WriteString(string(key) + "\n")
		}
	})
	return holder, err
}

// IsShortcutHeld tries to hold it as Ring's window does.
func (*appKitProbe) IsShortcutHeld() (isHeld bool) {
	await(func() {
		trial := registerHotKey(config.UsualShortcut)
		isHeld = trial == 0
		unregisterHotKey(trial)
	})
	return isHeld
}

func (p *appKitProbe) BorrowClipboard(text string) (err error) {
	await(func() {
		// An item belongs to its pasteboard and goes with its contents, so each is copied.
		copies := send(class("NSMutableArray"), "new")
		for _, item := range elements(send(pasteboard(), "pasteboardItems")) {
			duplicate := send(class("NSPasteboardItem"), "new")
			for _, kind := range elements(send(item, "types")) {
				if data := send(item, "dataForType:", kind); data == 0 || !get[bool](duplicate, "setData:forType:", data, kind) {
					err = errClipboardUnsaved
					return
				}
			}
			send(copies, "addObject:", duplicate)
		}
		p.saved = copies
		send(pasteboard(), "clearContents")
		send(pasteboard(), "setString:forType:", nsString(text), variable[objc.ID]("NSPasteboardTypeString"))
	})
	return err
}

func (p *appKitProbe) ReturnClipboard() (err error) {
	await(func() {
		if p.saved == 0 {
			return
		}
		send(pasteboard(), "clearContents")
		if get[uint](p.saved, "count") > 0 && !get[bool](pasteboard(), "writeObjects:", p.saved) {
			err = errors.New("the clipboard refused what it had held")
		}
		p.saved = 0
	})
	return err
}

// Close leaves the backdrop and its Space to end with the process.
func (*appKitProbe) Close() {}
