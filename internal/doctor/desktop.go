package doctor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/daemon/notify"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
	"github.com/ring-mcp/ring-mcp/setup"
)

// checkWindow has the UI program try the display and the audio device, with
// the environment that a real ring gives it.
func checkWindow(ctx context.Context) []finding {
	const subject = "window program"
	path, err := launch.WindowPath()
	if err != nil {
		return []finding{fail(subject, err, "keep ring-mcp and ring-mcp-ui in one folder")}
	}
	reported, problem := askWindowProgram(ctx, path, "--check")
	if reported["display"] == "" && reported["audio"] == "" {
		return []finding{fail(subject, path+" does not run: "+problem, "install the library that it names, if any, or else install Ring again")}
	}
	device := func(name, works, remedy string) finding {
		if reported[name] == "ok" {
			return pass(name, works)
		}
		return fail(name, cmp.Or(ring.Shorten(reported[name], 200), "the check did not finish"), remedy)
	}
	displayRemedy := "run the agent in a desktop session"
	audioRemedy := "connect or enable an output device; until then rings are silent"
	if runtime.GOOS == "linux" {
		displayRemedy += ", so that DISPLAY is set; over SSH, see `ring-mcp attach --help`"
		audioRemedy = "start PipeWire or PulseAudio, and install its ALSA plugin (pipewire-alsa or libasound2-plugins); until then rings are silent"
	}
	findings := []finding{
		pass(subject, path),
		device("display", "it can be reached", displayRemedy),
		device("audio", "a device opens", audioRemedy),
	}
	if runtime.GOOS == "linux" && reported["display"] == "ok" { // elsewhere the display's check covers it
		findings = append(findings, checkGraphics(ctx, path))
	}
	return findings
}

func checkGraphics(ctx context.Context, path string) finding {
	const subject = "graphics"
	reported, _ := askWindowProgram(ctx, path, "--graphics")
	cause := cmp.Or(ring.Shorten(reported["gio"], 200), "the graphics driver crashes or hangs")
	switch {
	case cause == "ok":
		return pass(subject, "Gio renders the window with the graphics driver")
	case reported["software"] == "ok":
		return note(subject, "the window is painted in software, since "+cause)
	}
	return fail(subject, cause, "install XWayland, or the EGL and OpenGL ES drivers (on Debian and Ubuntu: libegl-mesa0, libgles2 and libgl1-mesa-dri)")
}

// askWindowProgram returns the state of each part that a check names, and what to blame if it names none.
func askWindowProgram(ctx context.Context, path, flag string) (reported map[string]string, problem string) {
	ctx, cancel := context.WithTimeout(ctx, programTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, path, flag)
	cmd.Env = config.DesktopEnv(config.Display(), config.SpoolDir())
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	reported = map[string]string{}
	for line := range strings.Lines(string(out)) {
		part, state, _ := strings.Cut(strings.TrimSpace(line), ": ")
		reported[part] = state
	}
	cause := cmp.Or(ctx.Err(), err, errors.New("it printed nothing"))
	return reported, cmp.Or(ring.Shorten(strings.TrimSpace(stderr.String()), 500), cause.Error())
}

func checkWSL(context.Context) []finding {
	if remedy := setup.WSLRemedy(); remedy != "" {
		return []finding{fail("WSL", setup.WSLProblem, remedy)}
	}
	return nil
}

func checkSpool(context.Context) []finding {
	dir, err := trySpool()
	if err != nil {
		return []finding{fail("spool", err, "free some space, or set RING_SPOOL_DIR to a folder of your own")}
	}
	return []finding{pass("spool", dir)}
}

// trySpool watches the spool and writes to it, as a ring does.
func trySpool() (dir string, err error) {
	spool, err := ipc.Open()
	if err != nil {
		return "", err
	}
	if _, err := spool.Outbox(); err != nil {
		return "", err
	}
	probe, err := os.CreateTemp(spool.Dir, ".doctor-*")
	if err != nil {
		return "", err
	}
	_, err = probe.WriteString("probe")
	return spool.Dir, errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}

func checkFallback(context.Context) []finding {
	if err := notify.Check(); err != nil {
		return []finding{fail("fallback", err, "get the system's notifications working; Ring uses them only when no window can open")}
	}
	return []finding{pass("fallback", "the system's notifier answers, for when no window opens")}
}

func checkRing(ctx context.Context) []finding {
	const subject = "test ring"
	outcome := ask.Ask(ctx, ring.Request{
		Question: ring.Question{
			Title:     "Test ring",
			Message:   "This is how an agent reaches you, with a bell. Type anything and press Enter.",
			TimeoutMs: 120_000,
		},
		Origin: ask.Here("doctor"),
	}, io.Discard)
	switch outcome.Status {
	case ring.Answered, ring.Dismissed:
		return []finding{pass(subject, outcome.String())}
	case ring.TimedOut:
		return []finding{fail(subject, outcome, "look for Ring's window on your other screens, and try again")}
	}
	return []finding{fail(subject, outcome, "see to the failures above, and try again")}
}
