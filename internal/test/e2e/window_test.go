//go:build linux && desktop

package e2e

import (
	"image"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// Places in the window, from its right edge and its top or, if negative, its bottom.
var (
	answerButton     = image.Pt(-70, -35)
	dismissButton    = image.Pt(-190, -35)
	lastRow          = image.Pt(-250, -90) // the text field, or the last option where there is none
	dismissAllButton = image.Pt(-212, 21)
	laterButton      = image.Pt(-138, 21)
	closeButton      = image.Pt(-21, 21)
	loneCopyButton   = image.Pt(-28, 66) // while there is no strip
)

func pointAt(d *desk.Desk, place image.Point) {
	d.T.Helper()
	frame := frameOf(d, d.Window())
	corner := image.Pt(frame.Max.X, frame.Min.Y)
	if place.Y < 0 {
		corner = frame.Max
	}
	movePointer(d, corner.Add(place))
}

func clickAt(d *desk.Desk, place image.Point) {
	d.T.Helper()
	pointAt(d, place)
	d.Run("xdotool", "click", "1")
}

func TestTheMouseAnswersAndDismisses(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	calls := openTabs(d, titled("a", "options", []string{"x", "y"}), titled("b"), titled("c"), titled("d"))
	clickAt(d, lastRow)
	clickAt(d, answerButton)
	calls[0].Expect("User answered: Selected: y")

	d.AwaitReady(3)
	clickAt(d, dismissButton)
	calls[1].Expect(dismissedResult)

	d.AwaitReady(2)
	clickAt(d, dismissAllButton)
	calls[2].Expect(dismissedResult)
	calls[3].Expect(dismissedResult)
	d.AwaitNoDaemon()
}

func TestOneClickCopiesTheMessageAsWritten(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	message := "**Done**: `Vec<T>` in C:\\src\\my_crate\n```\n" + strings.Repeat("long_line ", 30) + "\n```"
	call := openTabs(d, desk.Args{"title": "a", "message": message})[0]
	clickAt(d, loneCopyButton)
	awaitClipboard(d, message)
	clickAt(d, closeButton)
	call.Expect(dismissedResult)
}

func TestTheLargestRingScrollsToItsLastOption(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	var options []string
	for _, letter := range "abcdefghijkl" {
		options = append(options, strings.Repeat(string(letter)+" wide", 40)[:200])
	}
	largest := desk.Args{"title": "a", "message": strings.Repeat("Long text. ", 500)[:5000], "options": options}
	for _, scroll := range [][]string{{"click", "--repeat", "150", "--delay", "1", "5"}, {"key", "--repeat", "15", "Next"}} {
		call := openTabs(d, largest)[0]
		if frame := frameOf(d, d.Window()); !frame.In(image.Rect(0, 0, 1366, 768)) {
			t.Fatalf("the window is at %v", frame)
		}
		pointAt(d, lastRow)
		d.Run("xdotool", scroll...)
		d.PassGuard() // and lets the scrolled page be drawn: a click lands on what is shown
		clickAt(d, lastRow)
		clickAt(d, answerButton)
		call.Expect("User answered: Selected: " + options[11])
		d.AwaitNoDaemon()
	}
}

func TestANewRingDoesNotDisturbAReply(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	first := openTabs(d, titled("a"))[0]
	d.Key("a", "c", "Left")
	second := d.Client().Ring(titled("b"))
	d.AwaitTabs(2)
	d.Key("b", "Return")
	first.Expect("User answered: abc")
	d.Answer("b")
	second.Expect("User answered: b")
}
