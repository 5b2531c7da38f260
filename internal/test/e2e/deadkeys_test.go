//go:build linux && desktop

package e2e

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const circumflex = "49" // of a German keyboard

func TestADeadKeyThatIsNotFinishedCostsNoOtherKey(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Run("setxkbmap", "de")
	typeCases(d,
		typedCase{titled("another letter"), "a " + circumflex + " b", "a^b"},
		typedCase{titled("Enter"), "a " + circumflex, "a^"},
		typedCase{titled("Backspace"), "a " + circumflex + " BackSpace e", "ae"},
		typedCase{titled("Esc"), "a " + circumflex + " Escape e", "ae"},
		typedCase{titled("a shortcut"), "a " + circumflex + " ctrl+a End e", "ae"},
	)
}

func TestAnEnterThatEndsAWordMayBeHeld(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.StartBus()
	startIBus(d, "pinyin")
	call := openTabs(d, titled("a"))[0]
	d.Type("hao")
	d.Run("xdotool", "keydown", "Return", "sleep", "1.5", "keyup", "Return")
	d.Key("n", "i", "space", "Return")
	call.Expect("User answered: hao你")
}

func TestAnEscThatEndsAnAccentMayBeHeldPastTheAccentsKey(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Run("setxkbmap", "de")
	call := openTabs(d, titled("a"))[0]
	d.Run("xdotool", "keydown", circumflex, "keydown", "Escape", "keyup", circumflex, "sleep", "1.5", "keyup", "Escape")
	d.Key("e", "Return")
	call.Expect("User answered: e")
}
