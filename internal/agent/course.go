package agent

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

const (
	// lookInterval is how often a turn that has ended is looked at again.
	lookInterval = 250 * time.Millisecond
	// quietTime outlasts the gap between a turn and one that follows by itself.
	quietTime = 1500 * time.Millisecond
	// busyLimit ends the wait for a client to come to rest, so that a wrong sign only delays a ring.
	busyLimit = 2 * time.Minute

	queuedHindrance = "a message was queued there"
	hookHindrance   = "another hook may continue this turn"
)

// A course is how a client's files show what follows a turn's end. No event says
// so. A sign that the turn will go on only keeps Ring from holding it: the ring is
// dropped once it has gone on. Each function may be nil.
type course struct {
	hindrance func(e Event) string
	// isBusy is true while other hooks run, and once Ring's has ended, until the client is idle.
	isBusy    func(e Event, program process.ID, isHeld bool) bool
	hasGoneOn func(e Event) bool
	// files are those that the others read, besides the transcript.
	files func(e Event) []string
}

// Hindrance says what would have to wait if Ring held this ended turn, or is empty.
func (e Event) Hindrance() string {
	if e.Kind != TurnEnded || e.Client.course.hindrance == nil {
		return ""
	}
	return e.Client.course.hindrance(e)
}

// AwaitRest waits while the client may yet go on by itself. It reports false if
// it has, or ctx has ended. isHeld says whether the client waits for this process.
func (e Event) AwaitRest(ctx context.Context, program process.ID, isHeld bool) bool {
	var restsAt time.Time
	if !isHeld && (e.Client.ReportsQueueLate || e.Hindrance() != "") {
		restsAt = time.Now().Add(quietTime)
	}
	for look := time.Tick(lookInterval); !e.hasGoneOn(); {
		if e.isBusy(program, isHeld) && time.Since(e.At) < busyLimit {
			restsAt = time.Now().Add(quietTime)
		}
		if time.Now().After(restsAt) {
			return true
		}
		select {
		case <-ctx.Done():
			return false
		case <-look:
		}
	}
	return false
}

// AwaitWork waits until the turn has gone on, or, if it is held, until that is a hindrance. It reports false if ctx ended first.
func (e Event) AwaitWork(ctx context.Context, isHeld bool) bool {
	if e.transcript == "" {
		return false
	}
	files := []string{e.transcript}
	if e.Client.course.files != nil {
		files = append(files, e.Client.course.files(e)...)
	}
	var seen []time.Time
	for look := time.Tick(2 * lookInterval); ; {
		if changed := changeTimes(files); !slices.Equal(changed, seen) {
			if seen = changed; e.hasGoneOn() || isHeld && e.Hindrance() != "" {
				return true
			}
		}
		select {
		case <-ctx.Done():
			return false
		case <-look:
		}
	}
}

func (e Event) hasGoneOn() bool {
	return e.Kind == TurnEnded && e.Client.course.hasGoneOn != nil && e.Client.course.hasGoneOn(e)
}

func (e Event) isBusy(program process.ID, isHeld bool) bool {
	return e.Kind == TurnEnded && e.Client.course.isBusy != nil && e.Client.course.isBusy(e, program, isHeld)
}

// isAfter reports whether an entry of the transcript was made since the event came.
func (e Event) isAfter(entry gjson.Result) bool { return timeOf(entry).After(e.At) }

func timeOf(entry gjson.Result) time.Time { return entry.Get("timestamp").Time() }

func changeTimes(paths []string) []time.Time {
	times := make([]time.Time, len(paths))
	for i, path := range paths {
		times[i] = changeTime(path)
	}
	return times
}

func changeTime(path string) time.Time {
	if info, err := os.Stat(path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// runsOtherHook is for a client that starts an event's hooks together. It looks for a
// child of the same age as this process, with a variable that the client gives its hooks.
func runsOtherHook(program process.ID, variable string) bool {
	own := process.ID(os.Getpid()).Lineage()
	return len(own) > 0 && slices.ContainsFunc(program.Children(), func(child process.ID) bool {
		other, runs := child.Status()
		isOwn := other.Name == own[0].Name || slices.ContainsFunc(own, func(s process.Status) bool { return s.ID == child })
		return runs && !isOwn && other.StartedApart(own[0]) < time.Second && child.Getenv(variable) != ""
	})
}

// hasOtherHook looks in JSON files for a handler that is not Ring's. The files are
// patterns within their folders, and the query leads to a list of handlers.
func hasOtherHook(query string, files map[string][]string) bool {
	isOther := func(handler gjson.Result) bool { return !strings.Contains(handler.Raw, "ring-mcp") }
	for folder, patterns := range files {
		for _, pattern := range patterns {
			for _, path := range glob(folder, pattern) {
				content, _ := os.ReadFile(path) // the client cannot read it either
				if slices.ContainsFunc(gjson.GetBytes(content, query).Array(), isOther) {
					return true
				}
			}
		}
	}
	return false
}

// repositoryOf is the folder itself if it is in none.
func repositoryOf(folder string) string {
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, ".git")) {
			return dir
		}
	}
	return folder
}
