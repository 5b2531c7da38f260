//go:build linux && desktop

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// No desk has XMODIFIERS, as under a client that strips it.
var inputMethods = map[string]func(d *desk.Desk, language string){"IBus": startIBus, "fcitx5": startFcitx}

func writeUnderHome(d *desk.Desk, name, content string) {
	d.T.Helper()
	path := filepath.Join(d.Home, name)
	desk.Must(d.T, os.MkdirAll(filepath.Dir(path), 0o700))
	desk.Must(d.T, os.WriteFile(path, []byte(content), 0o600))
}

func startIBus(d *desk.Desk, language string) {
	d.Setenv("GSETTINGS_BACKEND=keyfile")
	writeUnderHome(d, ".config/glib-2.0/settings/keyfile", "[org/freedesktop/ibus/engine/hangul]\ninitial-input-mode='hangul'\n")
	// IBus would take the desk's empty value for an address.
	ibus := func(args ...string) *exec.Cmd {
		return d.Command("env", append([]string{"-u", "IBUS_ADDRESS"}, args...)...)
	}
	d.Start(ibus("ibus-daemon", "--panel=disable", "--config=/usr/libexec/ibus-memconf", "--emoji-extension=disable"))
	engine := map[string]string{"pinyin": "libpinyin", "hangul": "hangul"}[language]
	d.Await("IBus", func() bool {
		_ = ibus("ibus", "engine", engine).Run() // it also tries to set the layout
		current, _ := ibus("ibus", "engine").Output()
		return strings.TrimSpace(string(current)) == engine
	})
}

func startFcitx(d *desk.Desk, language string) {
	writeUnderHome(d, ".config/fcitx5/config", "[Behavior]\nActiveByDefault=True\n")
	writeUnderHome(d, ".config/fcitx5/profile", "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM="+language+
		"\n[Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName="+language+"\n[GroupOrder]\n0=Default\n")
	d.Start(d.Command("fcitx5", "--disable=cloudpinyin"))
	d.Await("fcitx5", func() bool {
		addresses, _ := filepath.Glob(d.Home + "/.config/ibus/bus/*")
		return len(addresses) > 0
	})
}

func TestInputMethodsTypeChineseAndKorean(t *testing.T) {
	t.Parallel()
	languages := map[string][]typedCase{
		"pinyin": {
			{titled("word"), "n i h a o space", "你好"},
			{withOptions("a digit picks a candidate"), "n i h a o 1", "你好"},
			{withOptions("or an option"), "2", "Selected: green"},
			{titled("Enter and Esc end the word"), "n i Escape h a o Return", "hao"},
		},
		"hangul": {
			{titled("words"), "--delay 0 g k s r m f space d k s s u d period", "한글 안녕."},
			{titled("Enter ends the word"), "g k s r m f BackSpace Return", "한그"},
			{withOptions("a digit before a word"), "2 r o Return", "2개"},
		},
	}
	for name, start := range inputMethods {
		for language, cases := range languages {
			t.Run(name+"/"+language, func(t *testing.T) {
				d := desk.New(t)
				d.StartBus()
				start(d, language)
				typeCases(d, cases...)
			})
		}
	}
}

func TestAClickKeepsTheWordThatWasBeingFormedOnce(t *testing.T) {
	t.Parallel()
	for name, start := range inputMethods {
		t.Run(name, func(t *testing.T) {
			d := desk.New(t)
			d.StartBus()
			start(d, "hangul")
			call := openTabs(d, titled("a"))[0]
			d.Type("gks")
			clickAt(d, lastRow)
			d.Type("rmf")
			clickAt(d, answerButton)
			call.Expect("User answered: 한글")
		})
	}
}
