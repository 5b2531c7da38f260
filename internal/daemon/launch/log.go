package launch

import (
	"cmp"
	"os"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// A Log reads what the background programs write from now on.
type Log struct {
	path string
	read int
}

// OpenLog starts at the log's end.
func OpenLog(spool *ipc.Spool) *Log {
	log := &Log{path: spool.LogPath()}
	if info, err := os.Stat(log.path); err == nil {
		log.read = int(info.Size())
	}
	return log
}

// Explain adds to a program's end the reason that was logged since the last call.
func (l *Log) Explain(ended string) string {
	data, _ := os.ReadFile(l.path) // without it, the end itself is the reason
	if len(data) < l.read {        // it was started afresh
		l.read = 0
	}
	said := lastWords(string(data[l.read:]))
	l.read = len(data)
	return strings.TrimSuffix(ended+": "+said, ": ")
}

// lastWords picks the line that says why a program ended: the head of a crash
// report, else its own or the loader's, else the last.
func lastWords(log string) string {
	var own, crash, last string
	for line := range strings.Lines(log) {
		line = strings.TrimSpace(line)
		if _, said, ok := strings.Cut(line, windowName+": "); ok {
			own = said
		} else if crash == "" && (strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") || strings.HasPrefix(line, "SIG")) {
			crash = line
		} else if line != "" {
			last = strings.TrimPrefix(line, mainName+": ")
		}
	}
	return ring.Shorten(cmp.Or(crash, own, last), 500)
}
