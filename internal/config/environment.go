package config

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// desktopVariables are all that a window, a bell and a browser need. They are
// listed by full name because any prefix could match someone's secret.
const desktopVariables = `
	HOME USER LOGNAME PATH TMPDIR TZ BROWSER RING_SELF_TEST_DIR
	LANG LANGUAGE LC_ALL LC_CTYPE LC_MESSAGES
	DBUS_SESSION_BUS_ADDRESS
	XDG_RUNTIME_DIR XDG_CACHE_HOME XDG_CONFIG_HOME XDG_CONFIG_DIRS XDG_DATA_HOME XDG_DATA_DIRS
	XDG_CURRENT_DESKTOP XDG_SESSION_TYPE KDE_SESSION_VERSION
	GTK_THEME GDK_SCALE XCURSOR_THEME XCURSOR_SIZE XCURSOR_PATH FONTCONFIG_FILE FONTCONFIG_PATH
	XMODIFIERS XCOMPOSEFILE XKB_CONFIG_ROOT IBUS_ADDRESS
	PULSE_SERVER PULSE_SINK PULSE_COOKIE PULSE_RUNTIME_PATH PIPEWIRE_REMOTE PIPEWIRE_RUNTIME_DIR
	ALSA_CONFIG_PATH ALSA_PLUGIN_DIR ALSA_CARD
	LD_LIBRARY_PATH LIBGL_ALWAYS_SOFTWARE LIBGL_DRIVERS_PATH GALLIUM_DRIVER MESA_LOADER_DRIVER_OVERRIDE MESA_SHADER_CACHE_DIR
	__EGL_VENDOR_LIBRARY_DIRS __EGL_VENDOR_LIBRARY_FILENAMES VK_ICD_FILENAMES VK_DRIVER_FILES
	SYSTEMROOT SYSTEMDRIVE WINDIR USERPROFILE USERNAME APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES PATHEXT TEMP TMP`

// DesktopEnv is the environment for Ring's own background programs: this
// process's without the client's secrets, and with that display and spool.
func DesktopEnv(display ring.Display, spoolDir string) (env []string) {
	Inherit()
	for name := range strings.FieldsSeq(desktopVariables) {
		// An empty XDG variable means the default, but turns Mesa's shader cache off.
		if value, ok := os.LookupEnv(name); ok && (value != "" || !strings.HasPrefix(name, "XDG_")) {
			env = append(env, name+"="+value)
		}
	}
	if display.Wayland != "" {
		env = append(env, "WAYLAND_DISPLAY="+display.Wayland)
	}
	if display.X11 != "" || display.Wayland == "" { // with neither, the program would inherit one
		env = append(env, "DISPLAY="+display.X11, "XAUTHORITY="+display.XAuthority)
	}
	return append(env, spoolDirVariable+"="+spoolDir)
}

// Display is where this process would open a window.
func Display() ring.Display {
	Inherit()
	if runtime.GOOS != "linux" { // XQuartz sets DISPLAY, but Ring does not use it
		return ring.Display{}
	}
	display := ring.Display{X11: os.Getenv("DISPLAY"), Wayland: os.Getenv("WAYLAND_DISPLAY")}
	if display.X11 != "" {
		display.XAuthority = cmp.Or(os.Getenv("XAUTHORITY"), filepath.Join(os.Getenv("HOME"), ".Xauthority"))
	}
	return display
}
