package config

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// maxAncestors reaches past a launcher and a shell or two to the client.
const maxAncestors = 8

// Inherit fills in the variables that a client stripped, from the processes that
// started this one. A variable that is set, even to nothing, is left as it is.
func Inherit() { inheritOnce.Do(inherit) }

var inheritOnce sync.Once

func inherit() {
	wanted := []string{
		"XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "PULSE_SERVER", "TMPDIR",
		"XDG_RUNTIME_DIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", spoolDirVariable,
		"IBUS_ADDRESS", "XMODIFIERS", "XCOMPOSEFILE",
	}
	if !isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY") {
		wanted = append(wanted, "DISPLAY", "WAYLAND_DISPLAY")
	}
	if !isUnstripped(os.Environ()) { // else the user has unset them on purpose
		wanted = append(wanted, disabledVariable, timeoutVariable, callLimitVariable, longTurnVariable, attentionVariable)
	}
	id := process.ID(os.Getppid())
	// Windows needs no variable to find the desktop, and clients pass TEMP on.
	for depth := 0; id > 1 && depth < maxAncestors && runtime.GOOS != "windows"; depth++ {
		environ := id.Environ()
		for _, variable := range environ {
			if name, value, _ := strings.Cut(variable, "="); slices.Contains(wanted, name) {
				setIfUnset(name, value)
			}
		}
		if environ == nil || isUnstripped(environ) {
			break
		}
		id = id.Parent()
	}
	if runtime.GOOS != "windows" {
		inheritFromFronts()
	}
	for name, value := range systemDefaults() {
		setIfUnset(name, value)
	}
}

// inheritFromFronts replaces the settings that came from a shared server, which keeps those of the first
// session for ever. Where several programs may show this session and disagree, the default holds.
func inheritFromFronts() {
	server := process.Caller()
	fronts := server.Fronts()
	for _, name := range []string{disabledVariable, timeoutVariable, callLimitVariable, longTurnVariable, attentionVariable} {
		if len(fronts) == 0 || isSet(name) && os.Getenv(name) != server.Getenv(name) {
			continue
		}
		value := fronts[0].Getenv(name)
		if slices.ContainsFunc(fronts, func(front process.ID) bool { return front.Getenv(name) != value }) {
			value = ""
		}
		_ = os.Setenv(name, value)
	}
}

// isUnstripped looks for a variable that a Linux desktop, an SSH login or macOS
// always sets, and that a client which strips variables drops.
func isUnstripped(environ []string) bool {
	return slices.ContainsFunc(environ, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "DISPLAY" || name == "WAYLAND_DISPLAY" || name == "SSH_CONNECTION" || name == "XPC_SERVICE_NAME"
	})
}

func setIfUnset(name, value string) {
	if !isSet(name) {
		_ = os.Setenv(name, value)
	}
}

func isSet(name string) bool {
	_, ok := os.LookupEnv(name)
	return ok
}
