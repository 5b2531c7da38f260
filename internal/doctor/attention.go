package doctor

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/attention"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
	"github.com/ring-mcp/ring-mcp/internal/sys/seat"
	"github.com/ring-mcp/ring-mcp/internal/sys/terminals"
)

// checkAttention takes the terminal that doctor runs in for an agent's.
func checkAttention(ctx context.Context) []finding {
	const subject = "attention"
	if settings, _ := config.Read(); !settings.Attention { // checkVariables reports the error
		return []finding{note(subject, "it is off, so hooks go by timers alone")}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ids := terminals.IDs(process.ID(os.Getpid()))
	if ids != nil {
		ids.Window = seat.Front()
	}
	s := attention.Start(ctx, ids, time.Time{}, time.Time{}).Signals
	if !s.Any() {
		return []finding{note(subject, "nothing here tells where you are, so hooks go by timers alone")}
	}
	lists := map[bool][]string{}
	add := func(works bool, signal string) { lists[works] = append(lists[works], signal) }
	add(s.Window, "whether this window is in front")
	if s.Tmux {
		add(true, "which pane tmux shows")
	}
	if s.Window && !s.Pane {
		add(false, "which tab it shows")
	}
	add(s.Desktop, "when the desktop was last used")
	add(s.Keys, "when keys reach this terminal or another")
	detail := "Ring can tell " + strings.Join(lists[true], "; ")
	if len(lists[false]) > 0 {
		detail += "\nIt cannot tell " + strings.Join(lists[false], "; ")
	}
	return []finding{pass(subject, detail)}
}
