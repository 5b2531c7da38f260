package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// connectTimeout is how long a display may take to accept a connection.
const connectTimeout = 3 * time.Second

// Connect finds a display that answers. It prefers X11, XWayland included,
// because a Wayland window can neither stay on top nor decline the focus.
func Connect() (Desktop, error) {
	deadline := time.Now().Add(connectTimeout)
	var reasons []string
	var attempts []func() (Desktop, error)
	for _, system := range []struct {
		variable string
		connect  func(name string) (Desktop, error)
	}{{"DISPLAY", connectX11}, {"WAYLAND_DISPLAY", connectWayland}} {
		if name := os.Getenv(system.variable); name != "" {
			attempts = append(attempts, attempt(system.variable+"="+name, deadline, func() (Desktop, error) { return system.connect(name) }))
		}
	}
	if len(attempts) == 0 {
		return nil, errors.New("there is no display: DISPLAY and WAYLAND_DISPLAY are not set. Start the agent from a desktop session")
	}
	for _, result := range attempts {
		desktop, err := result()
		if err == nil {
			return desktop, steerGio(desktop)
		}
		reasons = append(reasons, err.Error())
	}
	return nil, fmt.Errorf("%s. Start the agent from the current desktop session", strings.Join(reasons, "; "))
}

// attempt starts to connect, and returns a function that waits for the result.
func attempt(name string, deadline time.Time, connect func() (Desktop, error)) func() (Desktop, error) {
	type result struct {
		desktop Desktop
		err     error
	}
	first := make(chan result, 2)
	time.AfterFunc(time.Until(deadline), func() {
		first <- result{err: fmt.Errorf("no reply within %v", connectTimeout)}
	})
	go func() {
		desktop, err := connect()
		first <- result{desktop, err}
	}()
	return func() (Desktop, error) {
		r := <-first
		if r.err != nil {
			return nil, fmt.Errorf("the display %s cannot be used (%s)", name, strings.Join(strings.Fields(r.err.Error()), " "))
		}
		return r.desktop, nil
	}
}

// Prepare must be called before Gio or any other C code runs.
func Prepare() error {
	// Gio tries Wayland first. Unsetting WAYLAND_DISPLAY would not stop it:
	// libwayland then guesses a name. A WAYLAND_SOCKET that is not a number makes
	// it give up at once, and silently.
	// Without XMODIFIERS, Gio leaves IBus to the package keyboard.
	skipGiosComposeTable()
	return errors.Join(os.Setenv("WAYLAND_SOCKET", "none"), os.Setenv("LC_ALL", composeLocale()), os.Unsetenv("XMODIFIERS"))
}

// ownFile starts the path of a file that only this process has. A daemon that
// it starts meanwhile may pass the path on to another window.
const ownFile = "/proc/self/fd/"

// skipGiosComposeTable spares the first frame 3 ms, by naming a table with no
// entries. On X11 Gio gets no keys, and Ring reads the real table at the first one.
func skipGiosComposeTable() {
	restoreComposeTable()
	if os.Getenv("XCOMPOSEFILE") != "" {
		return
	}
	fd, err := unix.MemfdCreate("compose", unix.MFD_CLOEXEC)
	if err == nil {
		_, err = unix.Write(fd, []byte("\n")) // an empty file would be an error
	}
	if err == nil {
		_ = os.Setenv("XCOMPOSEFILE", fmt.Sprint(ownFile, fd))
	}
}

func restoreComposeTable() {
	if strings.HasPrefix(os.Getenv("XCOMPOSEFILE"), ownFile) {
		_ = os.Unsetenv("XCOMPOSEFILE")
	}
}

// composeLocale names the table of dead keys for the user's locale. Gio opens
// no window in a locale that X11 does not list, such as en_IN.
func composeLocale() string {
	withOwnTable := []string{"am_ET", "cs_CZ", "el_CY", "el_GR", "fi_FI", "pt_BR", "pt_PT", "sr_RS"}
	name, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")), ".")
	if !slices.Contains(withOwnTable, name) {
		name = "en_US"
	}
	return name + ".UTF-8"
}

// steerGio lets Gio reach Wayland after all, if that was chosen.
func steerGio(chosen Desktop) error {
	if _, isX11 := chosen.(*x11); isX11 {
		return nil
	}
	restoreComposeTable()
	return errors.Join(os.Unsetenv("WAYLAND_SOCKET"), os.Unsetenv("DISPLAY"))
}
