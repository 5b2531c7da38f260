//go:build linux && desktop

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// The key codes of X11 for the places of a US keyboard, which xdotool takes in any layout.
const (
	key2, key3, key0                   = "11", "12", "19"
	keyA, keyC, keyL, keyV, keyX, keyZ = "38", "54", "46", "55", "53", "52"
	keyCtrl, keyShift                  = "37+", "50+"
)

// holdSelection has another program hold text in "clipboard" or "primary".
func holdSelection(d *desk.Desk, selection, text string) {
	d.T.Helper()
	holder := d.Command("xclip", "-quiet", "-selection", selection)
	holder.Stdin = strings.NewReader(text)
	d.Start(holder)
	awaitSelection(d, selection, text)
}

func awaitSelection(d *desk.Desk, selection, want string) {
	d.T.Helper()
	d.Await("the "+selection+" to hold its text", func() bool {
		got, _ := d.Command("xclip", "-out", "-selection", selection).Output()
		return string(got) == want
	})
}

// A typedCase is keys pressed in a tab, and the answer that Enter then sends.
type typedCase struct {
	ring       desk.Args
	keys, want string
}

func typeCases(d *desk.Desk, cases ...typedCase) {
	d.T.Helper()
	var rings []desk.Args
	for _, c := range cases {
		rings = append(rings, c.ring)
	}
	for i, call := range openTabs(d, rings...) {
		if i > 0 {
			d.AwaitReady(len(cases) - i)
		}
		d.Key(strings.Fields(cases[i].keys + " Return")...)
		call.Expect("User answered: " + cases[i].want)
	}
}

func withOptions(title string) desk.Args {
	return titled(title, "options", []string{"red", "green", "blue"})
}

func TestTheUsualEditingKeys(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	holdSelection(d, "clipboard", "at main\n\tin one two")
	typeCases(d,
		typedCase{titled("a"), "shift+Insert ctrl+BackSpace ctrl+Home ctrl+Delete", " main\n\tin one "},
		typedCase{titled("b"), "a b shift+Left shift+Delete Home shift+Insert ctrl+z ctrl+y", "ba"},
	)
}

func TestShortcutsWorkInLayoutsWithOtherLetters(t *testing.T) {
	t.Parallel()
	for layout, letter := range map[string]string{"ru": "ф", "ru,us": "ф", "gr": "α"} {
		t.Run(layout, func(t *testing.T) {
			d := desk.New(t)
			d.Run("setxkbmap", layout)
			holdSelection(d, "clipboard", "pasted")
			keys := []string{keyCtrl + keyV, keyA, keyCtrl + keyA, keyCtrl + keyX, keyCtrl + keyZ, keyCtrl + keyZ, keyCtrl + keyShift + keyZ}
			typeCases(d, typedCase{titled("a"), strings.Join(keys, " "), "pasted" + letter})

			openTabs(d, titled("later"))
			d.Key(keyCtrl + keyL)
			d.Await("the window to go", func() bool { return len(d.Windows()) == 0 })
		})
	}
}

func TestTheDigitRowPicksInAFrenchLayoutAndGivesBackItsLetters(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Run("setxkbmap", "fr")
	typeCases(d,
		typedCase{withOptions("plain"), key2, "Selected: green"},
		typedCase{withOptions("shifted"), keyShift + key3, "Selected: blue"},
		typedCase{withOptions("no option"), key0 + " space v o i r", "à voir"},
		typedCase{withOptions("taken back"), key2 + " t " + key2, "été"},
		typedCase{withOptions("quoted"), key3 + " " + key2 + " h " + key3, `"éh"`},
		typedCase{titled("letters keep their names"), "n o ctrl+a o u i", "oui"},
	)
}

func TestTheMiddleAndRightButtonsInTheField(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	holdSelection(d, "primary", "selected")
	holdSelection(d, "clipboard", " copied")
	call := openTabs(d, titled("a"))[0]
	pointAt(d, lastRow)
	d.Run("xdotool", "click", "2")
	awaitKeptDraft(d, "selected")

	d.Run("xdotool", "click", "3")
	d.Key("Down", "Return") // Paste, as there is nothing to cut or copy
	awaitKeptDraft(d, "selected copied")

	d.Key("ctrl+shift+Left")
	awaitSelection(d, "primary", "copied")
	awaitSelection(d, "clipboard", " copied")
	d.PassGuard()
	d.Key("Return")
	call.Expect("User answered: selected copied")
}

func TestALongDraftOutlivesItsWindowAndItsDaemon(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	long := strings.Repeat("é好a ", 24_000)
	holdSelection(d, "clipboard", long)
	call := openTabs(d, titled("a"))[0]
	d.Key(keyCtrl+keyV, "x", "ctrl+Home", keyC)
	awaitKeptDraft(d, "c"+long+"x")
	for _, pid := range append(d.Daemons(), d.WindowProcesses()...) {
		if process, err := os.FindProcess(pid); err == nil {
			_ = process.Kill()
		}
	}
	d.Await("the window to go", func() bool { return len(d.Windows()) == 0 })
	d.AwaitReady(1)
	d.Type("y")
	awaitKeptDraft(d, "c"+long+"xy")
	d.PassGuard()
	d.Key("Return")
	call.Expect("User answered: c" + long + "xy")
}
