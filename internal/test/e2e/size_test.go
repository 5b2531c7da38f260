//go:build linux && desktop

package e2e

import (
	"image"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestTheWindowIsResizedByItsCorner(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	openTabs(d, titled("a"))
	before, by := frameOf(d, d.Window()), image.Pt(150, 120)
	corner := before.Max.Sub(image.Pt(8, 8))
	movePointer(d, corner)
	d.Run("xdotool", "mousedown", "1")
	movePointer(d, corner.Add(by.Div(2)))
	movePointer(d, corner.Add(by))
	d.Run("xdotool", "mouseup", "1")
	want := image.Rectangle{Min: before.Min, Max: before.Max.Add(by)}
	d.Await("the new size", func() bool { return frameOf(d, d.Window()) == want })
}

func TestTheSizeOfTextLastsToTheNextWindow(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	awaitWidth := func(width int) {
		d.Await("the width", func() bool { return frameOf(d, d.Window()).Dx() == width })
	}
	call := openTabs(d, titled("a"))[0]
	d.Key("ctrl+plus", "ctrl+equal", "ctrl+equal", "ctrl+minus")
	awaitWidth(625)
	d.Answer("only this")
	call.Expect("User answered: only this")
	d.AwaitNoDaemon()

	call = openTabs(d, titled("b"))[0]
	awaitWidth(625)
	d.Key("ctrl+0")
	awaitWidth(500)
	d.Answer("and this")
	call.Expect("User answered: and this")
}
