//go:build linux && desktop

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

var (
	stressRings = flag.Int("rings", 1000, "how many rings TestCrowd sends")
	stressSeed  = flag.Uint64("seed", 1, "the seed of TestCrowd")
)

// A crowd is many servers ringing at once, and a tally of what became of their rings.
type crowd struct {
	*desk.Desk
	mu    sync.Mutex
	tally map[string]int
	// results holds what each server was told, by the ring's title.
	results map[string]string
	// struck holds the mishaps that each open burst has been through. None gets
	// one twice, or Ring would rightly take that for a crash loop.
	struck map[string][]string
}

func (c *crowd) locked(do func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	do()
}

func (c *crowd) count(what string) { c.locked(func() { c.tally[what]++ }) }

func TestCrowd(t *testing.T) {
	const servers, burst = 20, 5
	d := desk.Headless(t)
	robot, err := os.ReadFile(desk.Build(t, "./internal/test/e2e/testdata/robot") + "/robot")
	desk.Must(t, err)
	withUI(d, robot)
	d.Run("cp", d.Bin+"/ring-mcp-ui", d.Bin+"/ring-mcp-setup") // a name under which it finds the daemon, and is no window
	terminal := d.Start(d.Command(d.Bin+"/ring-mcp-setup", "terminal"))
	c := &crowd{Desk: d, tally: map[string]int{}, results: map[string]string{}, struck: map[string][]string{}}

	var running sync.WaitGroup
	for server := range servers {
		running.Go(func() {
			random := rand.New(rand.NewPCG(*stressSeed, uint64(server)))
			client := d.Client()
			for round := range *stressRings / servers / burst {
				if !c.burst(client, random, fmt.Sprint(server, "-", round), burst) {
					client = d.Client()
				}
			}
			client.Stop()
		})
	}
	running.Wait()
	if terminal.Exited() {
		t.Errorf("the terminal gave up: %s", &terminal.Err)
	}
	terminal.Stop()
	c.checkLedger()
	t.Log(c.tally)
	for _, what := range []string{"window", "terminal", "dismiss", "timeout", "cancel", "server killed", "daemon killed", "window killed", "spool deleted"} {
		if c.tally[what] == 0 {
			t.Errorf("the run had no %s", what)
		}
	}

	// A server killed at the right moment leaves its request to the next daemon.
	d.Client().Ring(titled("dismiss the last")).Expect(wasDismissed)
	d.AwaitNoDaemon()
	if left := append(d.Files("requests"), d.Files("tabs")...); len(left) > 0 {
		t.Errorf("left in the spool: %q", left)
	}
}

// checkLedger compares what the surfaces were told had been taken with what the servers got.
func (c *crowd) checkLedger() {
	ledger, err := os.ReadFile(c.Home + "/accepted")
	desk.Must(c.T, err)
	seen := map[string]bool{}
	for line := range strings.Lines(string(ledger)) {
		title, accepted, _ := strings.Cut(strings.TrimSpace(line), "\t")
		result, delivered := c.results[title]
		if delivered && (seen[title] || result != accepted) {
			c.T.Errorf("%s: a surface's %q was taken (again: %v), but the server got %q", title, accepted, seen[title], result)
		}
		seen[title] = true
	}
}

// burst sends some rings at once and checks each result. It reports whether the server lives.
func (c *crowd) burst(client *desk.Client, random *rand.Rand, name string, size int) bool {
	type sent struct {
		call  *desk.Call
		title string
		// want holds each right result, with its name in the tally.
		want map[string]string
	}
	c.locked(func() { c.struck[name] = nil })
	defer c.locked(func() { delete(c.struck, name) })
	var rings []sent
	for i := range size {
		title := fmt.Sprint("answer ", name, "-", i)
		args, want := titled(title), answersTo(title)
		switch deed := random.IntN(50); {
		case deed < 1: // rare, since each takes a real second
			title = fmt.Sprint("timeout ", name, "-", i)
			args = titled(title, "timeoutMs", 1000+random.IntN(100))
			want = map[string]string{fmt.Sprintf("Notification auto-dismissed after %dms with no response.", args["timeoutMs"]): "timeout"}
		case deed < 15:
			title = fmt.Sprint("dismiss ", name, "-", i)
			args, want = titled(title), map[string]string{wasDismissed: "dismiss"}
		}
		rings = append(rings, sent{client.Ring(args), title, want})
	}

	time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond) // lets the mishap strike at any stage
	switch mishap := random.IntN(16); {
	case mishap < 1:
		client.Kill()
		c.count("server killed")
		return false
	case mishap < 3:
		c.strike("daemon killed", func() bool { return killFirst(c.Daemons()) })
	case mishap < 5:
		c.strike("window killed", func() bool { return killFirst(c.WindowProcesses()) })
	case mishap < 7:
		c.strike("spool deleted", func() bool {
			_ = os.RemoveAll(c.Spool) // it fails on what is written meanwhile, having deleted the rest
			return true
		})
	case mishap < 12:
		rings[0].call.Cancel()
		rings = rings[1:]
		c.count("cancel")
	}
	for _, ring := range rings {
		reply := ring.call.Reply()
		if len(reply.Texts) == 0 || ring.want[reply.Texts[0]] == "" {
			c.T.Errorf("%s got %s", ring.title, reply.Line)
			continue
		}
		c.count(ring.want[reply.Texts[0]])
		c.locked(func() { c.results[ring.title] = reply.Texts[0] })
		for _, late := range reply.Texts[1:] {
			c.checkLate(client, name, late)
		}
	}
	for _, line := range client.Other() {
		if !strings.Contains(line, "notifications/progress") {
			c.T.Errorf("a second result: %s", line)
		}
	}
	return true
}

func answersTo(title string) map[string]string {
	return map[string]string{"User answered: window to " + title: "window", "User answered: terminal to " + title: "terminal"}
}

// checkLate collects the answer that a result has pointed to, and any that its own result points to.
func (c *crowd) checkLate(client *desk.Client, burst, late string) {
	_, title, _ := strings.Cut(late, `"`)
	title, _, _ = strings.Cut(title, `"`)
	server, _, _ := strings.Cut(burst, "-")
	texts := client.Tool("ring_wait", ringID(c.T, late)).Reply().Texts
	if !strings.HasPrefix(title, "answer "+server+"-") || strings.Contains(late, "User answered") || answersTo(title)[texts[0]] == "" {
		c.T.Errorf("server %s was told %q, and then got %q", server, late, texts[0])
	}
	c.locked(func() {
		if _, again := c.results[title]; again {
			c.T.Errorf("%s was delivered twice", title)
		}
		c.results[title] = texts[0]
	})
	c.count("late answer")
	for _, more := range texts[1:] {
		c.checkLate(client, burst, more)
	}
}

func (c *crowd) strike(mishap string, happen func() bool) {
	c.locked(func() {
		for _, mishaps := range c.struck {
			if slices.Contains(mishaps, mishap) {
				return
			}
		}
		if !happen() {
			return
		}
		c.tally[mishap]++
		for name := range c.struck {
			c.struck[name] = append(c.struck[name], mishap)
		}
	})
}

func killFirst(pids []int) bool {
	return len(pids) > 0 && syscall.Kill(pids[0], syscall.SIGKILL) == nil
}
