package desktop

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

// AppKit's geometry is in points, with y growing upwards from the foot of the
// main screen.
type (
	point struct{ X, Y float64 }
	rect  struct{ X, Y, Width, Height float64 }
)

func class(name string) objc.ID { return objc.ID(objc.GetClass(name)) }

func send(receiver objc.ID, selector string, args ...any) objc.ID {
	return receiver.Send(objc.RegisterName(selector), args...)
}

func get[T any](receiver objc.ID, selector string, args ...any) T {
	return objc.Send[T](receiver, objc.RegisterName(selector), args...)
}

func application() objc.ID { return send(class("NSApplication"), "sharedApplication") }

func nsString(text string) objc.ID { return send(class("NSString"), "stringWithUTF8String:", text) }

func elements(array objc.ID) (all []objc.ID) {
	for i := range get[uint](array, "count") {
		all = append(all, send(array, "objectAtIndex:", i))
	}
	return all
}

// function binds a C function of a framework that Gio has linked.
func function[T any](name string) (f T) {
	purego.RegisterLibFunc(&f, purego.RTLD_DEFAULT, name)
	return f
}

// address is that of a C variable of a library that is loaded.
func address(name string) uintptr {
	at, err := purego.Dlsym(purego.RTLD_DEFAULT, name)
	if err != nil {
		panic(err) // as function does
	}
	return at
}

func variable[T any](name string) T {
	at := address(name)
	return **(**T)(unsafe.Pointer(&at))
}

// define adds a method to one of Gio's classes, or replaces the one it has.
func define(class, selector, types string, method any) {
	replace := function[func(objc.Class, objc.SEL, objc.IMP, string) objc.IMP]("class_replaceMethod")
	replace(objc.GetClass(class), objc.RegisterName(selector), objc.NewIMP(method), types)
}

var mainJobs = make(chan func(), 256)

// wakeMain has the main thread run the next of mainJobs.
var wakeMain = sync.OnceValue(func() func() {
	queue := address("_dispatch_main_q")
	dispatch := function[func(queue, context, work uintptr)]("dispatch_async_f")
	work := purego.NewCallback(func(uintptr) { (<-mainJobs)() })
	return func() { dispatch(queue, 0, work) }
})

// post runs job on the main thread, the only one that may use AppKit.
func post(job func()) {
	mainJobs <- job
	wakeMain()()
}

func await(job func()) {
	done := make(chan struct{})
	post(func() {
		job()
		close(done)
	})
	<-done
}
