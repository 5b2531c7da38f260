package bench

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const claudeCode = "claude-code"

// BenchmarkAttention measures what hooks cost a person at a real terminal.
func BenchmarkAttention(b *testing.B) {
	var t table
	for _, terminal := range []string{"xterm", "tmux"} {
		b.Run(terminal, func(b *testing.B) {
			r := newRig(b)
			r.Setenv("CLAUDE_CODE_SESSION_ATTENDED=1", "RING_LONG_TURN_MS=0")
			agent := r.NewAgent(claudeCode)
			command := agent.Command
			if terminal == "tmux" {
				command = append([]string{"tmux", "-f", os.DevNull, "-S", r.Root + "/tmux", "new-session"}, command...)
			}
			other, own := r.xterm("other", "cat"), r.xterm("agent", command...)
			turnTo := func(window string) { r.Run("xdotool", "windowactivate", "--sync", window) }
			turnTo(own)
			agent.Send("prompt")
			r.fixtures = append(r.fixtures, r.started()...)

			var version, end, free series
			for range *rounds {
				r.pressEnter()
				version.add(milliseconds(agent.Exec("--version", "").Took()))
				end.add(milliseconds(agent.Start("stop").Took()))
				r.typeUntil(func() bool { return len(r.Hooks(claudeCode)) == 0 })

				turnTo(other)
				held := agent.Start("stop")
				r.AwaitTabs(1)
				turnTo(own)
				free.add(timed(func() { r.typeUntil(held.HasEnded) }))
				r.AwaitNoDaemon()
			}
			t.compare(terminal+": a turn's end, with the person there", "ms", end, "--version", version, 4)
			t.add(terminal+": first key to a held turn's release", free.show("ms"), "", "", "≤ 500 ms", verdict(free.median() <= 500))

			agent.Send("stop")
			time.Sleep(time.Second) // for its start
			const span, goal = 30 * time.Second, 0.2
			before := r.watchingTime()
			time.Sleep(span)
			share := 100 * (r.watchingTime() - before).Seconds() / span.Seconds()
			t.add(terminal+": waiting for an end to be seen", fmt.Sprintf("%.3f%% of a core", share), "", "", fmt.Sprintf("< %g%%", goal), verdict(share < goal))
		})
	}
	t.printGoals()
}

func (r *rig) xterm(name string, command ...string) (window string) {
	r.Start(r.Command("xterm", append([]string{"-name", name, "-e"}, command...)...))
	return r.Run("xdotool", "search", "--sync", "--limit", "1", "--onlyvisible", "--classname", "^"+name+"$")
}

// typeUntil presses six keys a second.
func (r *rig) typeUntil(isDone func() bool) {
	var last time.Time
	r.Await("the keys to be noticed", func() bool {
		if time.Since(last) >= time.Second/6 {
			r.pressEnter()
			last = time.Now()
		}
		return isDone()
	})
}

// watchingTime is processorTime with that of the programs which the hook has started, and which have ended.
func (r *rig) watchingTime() time.Duration {
	hooks := r.Hooks(claudeCode)
	if !slices.Equal(hooks, r.started()) {
		r.T.Fatalf("of %v, the hooks are %v", r.started(), hooks)
	}
	const childrenUser, childrenSystem, tick = 13, 14, 10 * time.Millisecond // after the name, in proc_pid_stat(5)
	_, stat, _ := strings.Cut(readProc(hooks[0], "stat")[0], ") ")
	total := r.processorTime()
	for _, field := range []int{childrenUser, childrenSystem} {
		ticks, err := strconv.Atoi(strings.Fields(stat)[field])
		desk.Must(r.T, err)
		total += time.Duration(ticks) * tick
	}
	return total
}
