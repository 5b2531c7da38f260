package bench

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// drawTime lets the window finish with one command before the next is timed.
const drawTime = 50 * time.Millisecond

// BenchmarkQuick times the commands that hooks, status bars and key bindings
// run all day, while a window is open.
func BenchmarkQuick(b *testing.B) {
	r := newRig(b)
	client, remove := r.ringWindow()
	defer remove()
	var t table
	open := 1
	for _, wanted := range []int{1, 100} {
		for ; open < wanted; open++ {
			client.Ring(ringArgs(title, question))
		}
		r.AwaitTabs(open)
		jobs := []job{
			{command: "--version", sample: r.timer(nil, "ring-mcp", "--version")},
			{command: "list", sample: r.timer(nil, "ring-mcp", "list")},
			{command: "answer", sample: func() float64 { return r.answerAnother(client, open) }},
			{command: "mute", sample: r.timer(nil, "ring-mcp", "mute", "5m")},
			{command: "mute off", sample: r.timer(nil, "ring-mcp", "mute", "off")},
			{command: "show", sample: r.timer(nil, "ring-mcp", "show")},
			{command: "hook, with nothing to do", sample: r.hook(kB)},
		}
		for i, j := range jobs {
			jobs[i].sample = func() float64 {
				time.Sleep(drawTime)
				return j.sample()
			}
		}
		takeSamples(jobs)
		for _, j := range jobs[1:] {
			t.compare(fmt.Sprintf("%s; %d open", j.command, open), "ms", j.times, jobs[0].command, jobs[0].times, 2)
		}
	}
	t.printGoals()
}

// answerAnother opens one more ring, and times the command that answers it.
func (r *rig) answerAnother(client *desk.Client, open int) float64 {
	call := client.Ring(ringArgs(nextTitle, question))
	r.AwaitTabs(open + 1)
	var rings []struct{ ID string }
	desk.Must(r.T, json.Unmarshal([]byte(r.Run("ring-mcp", "list", "--json")), &rings))
	time.Sleep(drawTime)
	defer call.Expect("User answered: yes")
	return r.timer(nil, "ring-mcp", "answer", rings[open].ID, "--text", "yes")()
}
