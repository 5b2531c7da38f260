package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// A pauseCommand is the command that starts and ends one kind of pause.
type pauseCommand struct {
	kind               config.PauseKind
	byDefault, longest time.Duration
	// started takes the pause's length and end.
	started, ended string
	tell           func(*surface.Client, ring.Pause) error
}

var snooze = pauseCommand{
	kind: config.Snooze, byDefault: ring.UsualSnooze, longest: ring.Day, tell: (*surface.Client).Snooze,
	started: "Rings are put away for %s, until %s. `ring-mcp show` brings them back.", ended: "Rings are not put away.",
}

var mute = pauseCommand{
	kind: config.Mute, byDefault: time.Hour, longest: 7 * ring.Day,
	tell:    func(daemon *surface.Client, pause ring.Pause) error { return daemon.Mute(pause, false) },
	started: "The bell is muted for %s, until %s. Rings still show.", ended: "The bell is not muted.",
}

func snoozeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "snooze [TIME|off]",
		Short: "Put the window and the bell away for a while",
		Long: "Put the window and the bell away, for 10 minutes or for up to a day.\n\n" +
			"Rings and drafts wait, new ones too, and countdowns pause.",
		Example: "  ring-mcp snooze\n  ring-mcp snooze 1h30m",
		Args:    cobra.MaximumNArgs(1),
		RunE:    snooze.run,
	}
}

func muteCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "mute [TIME|off]",
		Short:   "Silence the bell for a while",
		Long:    "Silence the bell, for an hour or for up to a week. Rings still show.",
		Example: "  ring-mcp mute 45m\n  ring-mcp mute off",
		Args:    cobra.MaximumNArgs(1),
		RunE:    mute.run,
	}
}

func (p pauseCommand) run(cmd *cobra.Command, args []string) error {
	if err := refuseAgents(cmd.Name()); err != nil {
		return err
	}
	length, err := p.length(args)
	if err != nil {
		return err
	}
	spool, err := ipc.Open()
	if err != nil {
		return err
	}
	if length > 0 && spool.LeaseLeft() > 0 && spool.IsAlive(spool.Lease().Relay) {
		return fmt.Errorf("this machine's rings go to the desktop that is attached to it: run `ring-mcp %s` there", p.kind)
	}
	now := time.Now()
	if err := p.set(spool, ring.PauseFor(length, now)); err != nil {
		return err
	}
	if length == 0 {
		fmt.Fprintln(cmd.OutOrStdout(), p.ended)
	} else {
		fmt.Fprintf(cmd.OutOrStdout(), p.started+"\n", ring.Minutes(length), clockWords(now.Add(length), now))
	}
	return nil
}

func (p pauseCommand) length(args []string) (time.Duration, error) {
	if len(args) == 0 {
		return p.byDefault, nil
	}
	if strings.EqualFold(args[0], "off") {
		return 0, nil
	}
	length, err := ring.ParseDuration(args[0])
	if err != nil || length > p.longest {
		return 0, fmt.Errorf("%s takes a time of up to %s with its unit, such as 10m or 1h30m, or off, but was given %q",
			p.kind, ring.Minutes(p.longest), ring.Shorten(args[0], 40))
	}
	return length, nil
}

// set saves before it looks for a daemon, so one that is just starting finds the file.
func (p pauseCommand) set(spool *ipc.Spool, pause ring.Pause) error {
	err := p.kind.Save(pause)
	if err != nil {
		err = fmt.Errorf("the %s holds only for the rings that are open now, because it cannot be saved: %w", p.kind, err)
	}
	if !spool.Served() && !spool.HasRings() {
		return err
	}
	daemon := surface.Connect(spool, surface.Identity{Display: config.Display()})
	defer daemon.Close()
	return errors.Join(err, p.tell(daemon, pause))
}

// clockWords names the day too, unless it is today.
func clockWords(at, now time.Time) string {
	if at.YearDay() == now.YearDay() {
		return at.Format("15:04")
	}
	return at.Format("Mon 2 Jan 15:04")
}
