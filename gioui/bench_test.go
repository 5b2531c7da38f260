package gioui

import (
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/window/scene"
)

type workload struct {
	name     string
	requests []ring.Request
}

func workloads() []workload {
	markdown := "## Step\nRan `go test` on **three** files, see https://example.com/a\n- one\n- two\n```\nok  \tpkg\t0.1s\n```\n"
	report := ask("Report", "Done.")
	report.Details = strings.Repeat(markdown, ring.MaxDetails/len(markdown))
	edit := permissionFor("/src/api.go")
	edit.Diff = diff.Patch(strings.Repeat("-\tlimit := pageSize(20) + 1\n+\tlimit := pageSize(25) + 1\n", 2500))
	return []workload{
		{"one-short-tab", numbered(1)},
		{"1000-tabs", numbered(1000)},
		{"largest-message", []ring.Request{largest()}},
		{"largest-markdown", []ring.Request{ask("Report", strings.Repeat(markdown, ring.MaxMessage/len(markdown)))}},
		{"longest-details", []ring.Request{report}},
		{"5000-line-diff", []ring.Request{edit}},
	}
}

// BenchmarkFrame is Ring's own work for a frame: measuring, input and layout.
func BenchmarkFrame(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			s := newScreen(b, w.requests...)
			for b.Loop() {
				s.frame()
			}
		})
	}
}

// BenchmarkRepaint paints all of a frame's pixels, as after a change of tab.
func BenchmarkRepaint(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			s := newScreen(b, w.requests...)
			for b.Loop() {
				s.painter = scene.Painter{}
				s.paint()
			}
		})
	}
}

// BenchmarkScroll turns a page in each frame, so all its text is new.
func BenchmarkScroll(b *testing.B) {
	for _, w := range workloads()[2:] {
		b.Run(w.name, func(b *testing.B) {
			s := newScreen(b, w.requests...)
			for p := s.page(); b.Loop(); s.paint() {
				if p.scroll == p.overflow() {
					p.scroll, p.fittedTo = -farAway, fit{}
				} else {
					p.scrollPages(1)
				}
			}
		})
	}
}

// BenchmarkFirstFrame runs from nothing to a laid-out window, fonts included.
func BenchmarkFirstFrame(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			for b.Loop() {
				newScreen(b, w.requests...)
			}
		})
	}
}

// BenchmarkKey is Ring's own work in the window for a key, and for the Backspace
// that keeps the length. The package e2e measures the whole path.
func BenchmarkKey(b *testing.B) {
	for name, piece := range map[string]string{"empty": "", "short-lines": "a line of a log\n", "one-line": "words "} {
		b.Run(name, func(b *testing.B) {
			s := newScreen(b, ask("a", "?"))
			s.askToPaste(strings.Repeat(piece, (ring.MaxReply-10)/max(1, len(piece))))()
			for b.Loop() {
				s.typeText("x")
				s.paint()
				s.key(key.NameDeleteBackward)
				s.paint()
			}
		})
	}
}
