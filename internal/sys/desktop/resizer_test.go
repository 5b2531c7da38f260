package desktop

import (
	"image"
	"testing"
)

func TestAWindowReturnsToWhereItWasBeforeItGrew(t *testing.T) {
	area, small, large := image.Rect(0, 0, 1000, 800), image.Pt(400, 300), image.Pt(900, 700)
	var p resizer
	home := image.Pt(300, 200)
	pushed := p.frame(area, home, large)
	if back := p.frame(area, pushed.Min, small); !pushed.In(area) || back.Min != home {
		t.Errorf("it went to %v, and then to %v", pushed, back)
	}
	p.frame(area, home, large)
	if moved := image.Pt(5, 5); p.frame(area, moved, small).Min != moved {
		t.Error("it left the place that the person had moved it to")
	}
}
