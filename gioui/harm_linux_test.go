package gioui

import (
	"image"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/document"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// longMessage is the limit, where a square law cannot hide.
const longMessage = 200_000

// seedLength is enough to fill the window.
const seedLength = 5000

// A cost is work done. Unlike time on the clock, it hardly grows on a busy machine.
type cost struct {
	cpu       time.Duration
	allocated int
}

func costOf(work func()) cost {
	soFar := func() cost {
		var usage syscall.Rusage
		var memory runtime.MemStats
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		runtime.ReadMemStats(&memory)
		return cost{time.Duration(usage.Utime.Nano()), int(memory.TotalAlloc)}
	}
	before := soFar()
	work()
	after := soFar()
	return cost{after.cpu - before.cpu, after.allocated - before.allocated}
}

// ordinary is what a long message of ordinary words costs on this machine.
var ordinary = sync.OnceValue(func() cost {
	v := NewView(nil)
	v.palette, v.PxPerDp = &light, 1
	return costOf(func() {
		document.New(content.Of(ask("a", repeated("some words ")(longMessage)), nil), v.documentStyle(typeset.Natural), int(Width)).HeightUpTo(farAway)
	})
})

func (c cost) times(n float64) cost {
	return cost{time.Duration(float64(c.cpu) * n), int(float64(c.allocated) * n)}
}

func (c cost) plus(d cost) cost { return cost{c.cpu + d.cpu, c.allocated + d.allocated} }

func (c cost) checkWithin(t *testing.T, bound cost) {
	t.Helper()
	if c.cpu > bound.cpu || c.allocated > bound.allocated {
		t.Errorf("it took %v and %d MB, and may take %v and %d MB", c.cpu, c.allocated>>20, bound.cpu, bound.allocated>>20)
	}
}

// checkGrowth fails if eight times the text costs much more than eight times as much.
func checkGrowth(t *testing.T, length int, text hardText, show func(text string)) {
	t.Helper()
	short, long := text(length/8), text(length)
	first := costOf(func() { show(short) })
	costOf(func() { show(long) }).checkWithin(t, first.times(20).plus(ordinary().times(5)))
}

// No chunk of a document is longer than document.LongestRun, so laying out all of them
// grows in line too. The seeds of FuzzFrame bound what one may cost.
func TestWorkGrowsInLineWithTheMessage(t *testing.T) {
	s := newScreen(t)
	for _, kind := range []struct {
		name  string
		mode  typeset.Mode
		texts map[string]hardText
	}{
		{"Markdown", typeset.Natural, hardMarkdown},
		{"prose", typeset.Natural, hardCharacters},
		{"permission", typeset.Logical, hardCharacters},
	} {
		for name, text := range kind.texts {
			t.Run(kind.name+"/"+name, func(t *testing.T) {
				checkGrowth(t, longMessage, text, func(text string) {
					r := ask("a", text)
					r.Permission = kind.mode == typeset.Logical
					doc := s.documentOf(r, kind.mode)
					for _, y := range []int{0, farAway} {
						doc.LayOutView(doc.AnchorAt(y), tallest)
					}
				})
			})
		}
	}
}

// FuzzFrame puts a text in every place where a ring has one, and renders the
// top and the end of its tab. The text is two parts, each repeated, since
// harm comes from length and nesting. Fuzz with -fuzzminimizetime 0: frames are slow to shrink.
func FuzzFrame(f *testing.F) {
	for _, texts := range []map[string]hardText{hardMarkdown, hardCharacters} {
		for _, name := range slices.Sorted(maps.Keys(texts)) {
			f.Add(texts[name](seedLength), "", uint16(1), false)
		}
	}
	for _, permission := range []bool{false, true} {
		f.Add("👨\u200d", "", uint16(2500), permission)
		f.Add("![", "](http://a)", uint16(36), permission)
		f.Add("\u0301\u200d\t", "\n", uint16(300), permission)
		f.Add("```\n\tא\t", " ", uint16(200), permission)
		f.Add("שלום `code` **مرحبا** 🎉 [a](http://b.example)", "#\n- ```\n  x", uint16(1), permission)
	}
	s := newScreen(f)
	f.Fuzz(func(t *testing.T, head, tail string, times uint16, permission bool) {
		n := min(int(times), longMessage/max(1, len(head+tail)))
		text := strings.Repeat(head, n) + strings.Repeat(tail, n)
		const fontsAndFrames, perLength = 100, 100
		bound := ordinary().times(fontsAndFrames + perLength*float64(utf8.RuneCountInString(text))/longMessage)
		s.tb = t
		defer s.closeAll()
		costOf(func() {
			s.arrive(everywhere(text, permission), ask("second tab", "?"))
			s.model.Active().Problem = text
			s.wait(time.Second)
			s.dragOver(s.page().origin(), s.size)
			s.key("C", key.ModShortcut)
			s.render()
			s.page().scroll = farAway
			s.render()
		}).checkWithin(t, bound)
		for _, p := range textsOf(s.page().doc) {
			if right := p.Box.Min.X + p.Size.X; right > s.page().viewport.Dx()+s.Dp(margin) {
				t.Fatalf("%.80q ends at %d, out of sight", string(p.Text), right)
			}
		}
		s.middle(onDismiss, 0)
		equal(t, "the message has room", s.page().viewport.Dy() >= min(s.page().height, tallest/5), true)
	})
}

func everywhere(text string, permission bool) ring.Request {
	name := ring.Shorten(text, ring.MaxTitle)
	r := ask(name, text, name, name)
	r.Permission = permission
	r.Details = name
	r.Diff = diff.Excerpts(name, text)
	r.Descriptions = []string{ring.Shorten(text, ring.MaxDescription)}
	r.Origin = ring.Origin{Project: name, Client: name, Host: name}
	return r
}

func (s *screen) closeAll() {
	for _, t := range slices.Clone(s.model.Tabs()) {
		s.model.Apply(ring.Change{Kind: ring.Closed, ID: t.ID}, s.clock)
	}
}

// render paints a frame, and checks the size of its pictures.
func (s *screen) render() {
	s.tb.Helper()
	s.paint()
	window := image.Rect(0, 0, s.size.X+s.Dp(margin), tallest)
	pixels := 0
	for _, picture := range s.pictures.stale {
		if size := picture.Rect.Size(); !size.In(window) {
			s.tb.Fatalf("a picture is %v", size)
		}
		pixels += picture.Rect.Dx() * picture.Rect.Dy()
	}
	if most := 4 * window.Dx() * window.Dy(); pixels > most {
		s.tb.Fatalf("the pictures have %d pixels, and may have %d", pixels, most)
	}
}
