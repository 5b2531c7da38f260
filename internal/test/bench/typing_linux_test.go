package bench

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// BenchmarkTyping types ten keys a second into the real window, and adds up the
// processor time of all Ring's processes, painting and the spool included.
func BenchmarkTyping(b *testing.B) {
	r := newRig(b)
	var jobs []job
	for _, reply := range []struct{ name, piece string }{{"an empty reply", ""}, {"short lines", "a line of a log\n"}, {"one line", "words "}} {
		text := strings.Repeat(reply.piece, (ring.MaxReply-10)/max(1, len(reply.piece)))
		jobs = append(jobs, job{input: reply.name, sample: func() float64 { return r.timeKeys(text) }})
	}
	takeSamples(jobs)
	var t table
	for _, j := range jobs[1:] {
		t.compare("a key in 100,000 characters, as "+j.input, "ms", j.times, jobs[0].input, jobs[0].times, 2)
	}
	t.printGoals()
}

func (r *rig) timeKeys(reply string) float64 {
	_, remove := r.ringWindow()
	defer remove()
	r.Key("ctrl+m")
	r.paste(reply + "!")
	r.Key("BackSpace")
	time.Sleep(restTime)

	keys := strings.Fields(strings.Repeat("x BackSpace ", 10)) // which keeps the length
	before := r.processorTime()
	r.Key(append([]string{"--delay", "100"}, keys...)...)
	return milliseconds(r.processorTime()-before) / float64(len(keys))
}

// paste waits until the draft in the spool has the text.
func (r *rig) paste(text string) {
	cmd := r.Command("xclip", "-quiet", "-selection", "clipboard")
	cmd.Stdin = strings.NewReader(text)
	defer r.Start(cmd).Stop()
	r.Await("the clipboard", func() bool {
		held, _ := r.Command("xclip", "-out", "-selection", "clipboard").Output()
		return string(held) == text
	})
	r.Key("ctrl+v")
	r.Await("the draft", func() bool {
		tabs, _ := filepath.Glob(r.Spool + "/tabs/*.json")
		saved, _ := os.ReadFile(tabs[0])
		return strings.Contains(string(saved), `!"`)
	})
}
