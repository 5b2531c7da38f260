//go:build linux && desktop

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const finishedTurn = `{"title": "Done", "message": "Shall I push?", "endsTurn": true}`

func TestAReplyToATurnThatHasGoneOnStaysToBeCopied(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	dropRequest(d, finishedTurn)
	writeDraft(d, 1, "yes, to main")
	desk.Must(t, os.Remove(filepath.Join(d.Spool, "requests", "by-hand.json")))
	d.AwaitTabs(0)
	mustContain(t, d.Run("ring-mcp", "history"), "yes, to main")
	d.Await("the reply to be copied", func() bool {
		d.AwaitKeyboard()
		d.Key("Return")
		copied, _ := d.Command("xclip", "-o", "-selection", "clipboard").Output()
		return string(copied) == "yes, to main"
	})
	d.Await("Esc to close the tab", func() bool {
		d.PassGuard()
		d.Key("Escape")
		return len(d.WindowProcesses()) == 0
	})
	d.AwaitNoDaemon()
}

func TestAFinishedTurnSoundsSofterThanABlockedAgent(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	speakers := recordSpeakers(d)
	dropRequest(d, finishedTurn)
	soft := speakers.next(0, "the soft chime", func(peak float64) bool { return peak > 0.02 })
	if peak := speakers.peak(soft); peak > 0.3 {
		t.Errorf("its peak is %v", peak)
	}
	d.Client().Ring(titled("a"))
	speakers.next(soft, "the loud bell", func(peak float64) bool { return peak > 0.3 })
}

func TestLaterPutsAwayOneRingAndShowBringsItBack(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	calls := openTabs(d, titled("a"), titled("b"))
	d.Type("for a")
	d.Key("ctrl+shift+l", "Down", "Down", "Down", "Down", "Return")
	d.Await("the other ring to be answered", func() bool {
		d.PassGuard()
		d.Key("Return")
		return calls[1].IsDone()
	})
	d.Await("the window to close", func() bool { return len(d.WindowProcesses()) == 0 })
	killFirst(d.Daemons()) // the next one must not bring it back early
	listed(d, 1)
	d.Await("no window", func() bool { return len(d.WindowProcesses()) == 0 })
	d.Run("ring-mcp", "show")
	d.Answer("")
	calls[0].Expect("User answered: for a")
}
