// Command robot is a surface with a tireless user, who does what each title
// says to the open rings in random order. As ring-mcp-ui it is the window, with
// the real tabs. With an argument it is a watching terminal, which competes.
// It notes in ~/accepted each outcome that the daemon took from it.
package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/ipc"
)

var random = rand.New(rand.NewPCG(1, 2))

type robot struct {
	*surface.Client
	name   ring.Surface
	titles map[string]string
	ledger *os.File
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	identity := surface.Identity{Surface: ring.Window}
	if len(os.Args) > 1 {
		identity = surface.Identity{Surface: ring.Terminal, Watches: true}
	}
	r := robot{
		Client: surface.Connect(must(ipc.Open()), identity), name: identity.Surface, titles: map[string]string{},
		ledger: must(os.OpenFile(os.Getenv("HOME")+"/accepted", os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)),
	}
	defer r.Close()
	apply, act := func(ring.Change) {}, r.actInTerminal
	if r.name == ring.Window {
		apply, act = r.window()
	}
	for pace := time.Tick(2 * time.Millisecond); ; {
		select {
		case <-r.Done():
			if err := r.Err(); err != nil {
				panic(err)
			}
			return
		case <-r.Updated():
			for _, change := range r.Take().Changes {
				if change.Kind == ring.Opened {
					r.titles[change.ID] = change.Request.Title
				} else if change.Kind == ring.Closed {
					delete(r.titles, change.ID)
				}
				apply(change)
			}
		case <-pace:
			act()
		}
	}
}

func (r robot) Submit(id string, outcome ring.Outcome) error {
	err := r.Client.Submit(id, outcome)
	if err == nil {
		fmt.Fprintf(r.ledger, "%s\t%s\n", r.titles[id], outcome)
		delete(r.titles, id)
	}
	return err
}

func (r robot) answerTo(title string) string { return fmt.Sprint(r.name, " to ", title) }

func (r robot) actInTerminal() {
	if len(r.titles) == 0 {
		return
	}
	id := slices.Collect(maps.Keys(r.titles))[0]
	switch title := r.titles[id]; {
	case strings.HasPrefix(title, "answer"):
		_ = r.Submit(id, ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Text: r.answerTo(title)}})
	case strings.HasPrefix(title, "dismiss"):
		_ = r.Submit(id, ring.Outcome{Status: ring.Dismissed})
	}
}

func (r robot) window() (apply func(ring.Change), act func()) {
	model := tabs.New(r)
	// Its clock runs fast, so that it need not wait out the guards.
	now := time.Now()
	later := func() time.Time {
		now = now.Add(2 * time.Second)
		return now
	}
	return func(change ring.Change) { model.Apply(change, now) }, func() {
		if model.Shown(now); model.Len() == 0 {
			return
		}
		tab := model.Tabs()[random.IntN(model.Len())]
		model.Activate(tab, later())
		switch deed, _, _ := strings.Cut(tab.Title, " "); {
		case deed == "answer" && tab.Text == "":
			model.Write(r.answerTo(tab.Title), later())
			if model.Shown(now); random.IntN(2) == 0 {
				model.Answer(later())
			}
		case deed == "answer":
			model.Answer(later())
		case deed == "dismiss":
			model.Dismiss(later())
		}
	}
}
