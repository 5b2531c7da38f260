package gioui

/*
#cgo pkg-config: egl
#cgo CFLAGS: -DEGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
*/
import "C"

import (
	"fmt"
	"image"
	"runtime"

	"gioui.org/gpu"
	"gioui.org/op"
)

// A driver is Gio's renderer on an OpenGL ES context. Gio's window can make that
// context itself, but takes no input meanwhile, and closes if it fails.
// One goroutine uses a driver at a time.
type driver struct {
	display C.EGLDisplay
	config  C.EGLConfig
	context C.EGLContext
	surface C.EGLSurface // nil until the first frame
	gpu     gpu.GPU
}

func eglError(call string) error { return fmt.Errorf("%s failed with %#x", call, C.eglGetError()) }

// loadDriver needs no window. The driver gets a connection of its own, since on
// Gio's it would read the events that Gio waits for.
func loadDriver(isX11 bool) (*driver, error) {
	runtime.LockOSThread() // EGL keeps its error and its context for each thread
	defer runtime.UnlockOSThread()
	platform := C.EGLenum(C.EGL_PLATFORM_WAYLAND_KHR)
	if isX11 {
		platform = C.EGL_PLATFORM_X11_KHR
	}
	d := &driver{display: C.eglGetPlatformDisplay(platform, nil, nil)}
	if C.eglInitialize(d.display, nil, nil) == C.EGL_FALSE {
		return nil, eglError("eglInitialize")
	}
	wanted := []C.EGLint{
		C.EGL_RENDERABLE_TYPE, C.EGL_OPENGL_ES3_BIT, C.EGL_SURFACE_TYPE, C.EGL_WINDOW_BIT, C.EGL_CONFIG_CAVEAT, C.EGL_NONE,
		C.EGL_RED_SIZE, 8, C.EGL_GREEN_SIZE, 8, C.EGL_BLUE_SIZE, 8,
		C.EGL_ALPHA_SIZE, 8, // some drivers have no sRGB without it
		C.EGL_NONE,
	}
	var config C.EGLConfig
	var found C.EGLint
	if C.eglChooseConfig(d.display, &wanted[0], &config, 1, &found) == C.EGL_FALSE || found == 0 {
		return nil, eglError("eglChooseConfig")
	}
	d.config = config
	version := []C.EGLint{C.EGL_CONTEXT_CLIENT_VERSION, 3, C.EGL_NONE}
	if d.context = C.eglCreateContext(d.display, d.config, nil, &version[0]); d.context == nil {
		return nil, eglError("eglCreateContext")
	}
	return d, d.use(func() (err error) {
		d.gpu, err = gpu.New(gpu.OpenGL{})
		return err
	})
}

// use runs job with the context. Gio panics at some of a driver's errors.
func (d *driver) use(job func() error) (err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if C.eglMakeCurrent(d.display, d.surface, d.surface, d.context) == C.EGL_FALSE {
		return eglError("eglMakeCurrent")
	}
	defer C.eglMakeCurrent(d.display, nil, nil, nil)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return job()
}

// draw renders a frame into an X11 window, which is the same one each time.
func (d *driver) draw(window uintptr, frame *op.Ops, size image.Point) error {
	if d.surface == nil {
		if err := d.use(func() error { return d.createSurface(window) }); err != nil {
			return err
		}
	}
	return d.use(func() error {
		C.eglSwapInterval(d.display, 0) // a hidden window would wait a second for each frame
		err := d.gpu.Frame(frame, gpu.OpenGLRenderTarget{}, size)
		if err == nil && C.eglSwapBuffers(d.display, d.surface) == C.EGL_FALSE {
			err = eglError("eglSwapBuffers")
		}
		return err
	})
}

func (d *driver) createSurface(window uintptr) error {
	inSRGB := []C.EGLint{C.EGL_GL_COLORSPACE, C.EGL_GL_COLORSPACE_SRGB, C.EGL_NONE}
	if d.surface = C.eglCreateWindowSurface(d.display, d.config, C.EGLNativeWindowType(window), &inSRGB[0]); d.surface == nil {
		return eglError("eglCreateWindowSurface")
	}
	return nil
}

// release must come before the window is destroyed. Gio's textures go with the context.
func (d *driver) release() {
	C.eglDestroySurface(d.display, d.surface)
	C.eglDestroyContext(d.display, d.context)
}
