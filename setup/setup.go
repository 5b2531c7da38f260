// Package setup registers Ring with MCP clients and takes it out again. It is
// the only writer of users' config files: each is backed up, then replaced
// whole, with no more changed in it than Ring needs.
package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/config"
)

// Options are the flags of setup and uninstall.
type Options struct {
	Clients  []string // by default Claude Code to install, and every client to uninstall
	All      bool     // add every client found installed
	DryRun   bool     // only show the changes
	Minimal  bool     // write the entry alone, with no permissions
	Hooks    bool     // register the clients' hooks
	Note     bool     // tell each client's model when to ring
	ClaudeMD bool     // the same for Claude Code, whichever clients are named
}

// clients returns those asked for, or else the defaults.
func (o Options) clients(defaults ...string) ([]client, error) {
	if _, err := os.UserHomeDir(); err != nil {
		return nil, fmt.Errorf("cannot find your home folder: %w", err)
	}
	names := slices.Clone(o.Clients)
	for _, c := range clients() {
		if o.All && c.installed() || c.name == agent.Default && o.ClaudeMD {
			names = append(names, c.name)
		}
	}
	if len(names) > 0 {
		return clientsNamed(names)
	}
	if o.All {
		return nil, errors.New("found no MCP client; name one with --client, or use --print")
	}
	return clientsNamed(defaults)
}

// Install registers this program with clients, and reports each change to out.
func Install(ctx context.Context, out io.Writer, o Options) error {
	chosen, err := o.clients(agent.Default)
	if err != nil {
		return err
	}
	r := &run{out: out, dryRun: o.DryRun}
	command, err := r.placeProgram()
	if err != nil {
		return err
	}
	var restart, withoutHooks []string
	for _, c := range chosen {
		if !r.install(ctx, c, command, o) {
			continue
		}
		restart = append(restart, c.title)
		if c.Hooks.File != "" && !o.Hooks && len(c.hookCommands()) == 0 {
			withoutHooks = append(withoutHooks, c.name)
		}
	}
	err = r.finish(fmt.Sprintf("Restart %s to load Ring. To try it now: %s doctor --ring",
		cmp.Or(strings.Join(restart, ", "), "your client"), invocation(command)))
	if err := CheckUI(command); err != nil {
		r.say("%v. Put it there, unless this machine's rings go to a desktop through `%s attach`.", err, programName)
	}
	if remedy := WSLRemedy(); remedy != "" {
		r.say("One more step, because %s: %s", WSLProblem, remedy)
	}
	if len(withoutHooks) > 0 {
		r.say("To be rung for permission prompts and finished turns too: %s setup --hooks%s", invocation(command), clientFlag(withoutHooks...))
	}
	return err
}

// install reports whether the client now has Ring's entry.
func (r *run) install(ctx context.Context, c client, command string, o Options) bool {
	var edits fileEdits
	edits.add(c.File, c.register(command, o.Minimal))
	if !o.Minimal {
		edits.add(c.Rules, editClaudeSettings)
	}
	if c.Hooks.File != "" && (o.Hooks || len(c.hookCommands()) > 0) {
		edits.add(c.Hooks.File, c.registerHooks(command))
		if !o.Minimal {
			edits.add(c.Rules, allowPasted)
		}
	}
	if c.Instructions != "" && (o.Note || o.ClaudeMD && c.name == agent.Default) {
		edits.add(c.Instructions, c.addNote)
	}
	if !r.edit(ctx, c, c.File, edits[0].change) {
		return false
	}
	for _, e := range edits[1:] {
		r.edit(ctx, c, e.path, e.change)
	}
	if o.Hooks && c.Hooks.File == "" && slices.Contains(o.Clients, c.name) {
		r.say("  Ring has no hooks for %s.", c.title)
	}
	if o.Note && c.Instructions == "" && slices.Contains(o.Clients, c.name) {
		r.say("  Setup knows no instructions file of %s. Paste this into its rules:\n\n%s", c.title, strings.ReplaceAll(note, "\r", ""))
	}
	return true
}

// clientFlag is the part of a command line that names these clients.
func clientFlag(names ...string) string {
	if slices.Equal(names, []string{agent.Default}) {
		return ""
	}
	return " --client " + strings.Join(names, ",")
}

// placeProgram returns the command to register, once it is in place.
func (r *run) placeProgram() (string, error) {
	p, err := findProgram()
	if err != nil {
		return "", err
	}
	copied, err := p.copyPrograms(r.dryRun)
	if copied {
		r.changed++
		r.say("Ring: %s\n  - copy the programs here, where npm's clean-ups cannot reach them", displayPath(filepath.Dir(p.command)))
	}
	return p.command, err
}

// Print writes an entry to paste into a config: in the form of the clients
// asked for, or else in the one that most others accept. It reports to log if the
// programs had to be copied for the entry's path to last.
func Print(out, log io.Writer, o Options) error {
	chosen, err := o.clients()
	if err != nil {
		return err
	}
	if len(chosen) == 0 {
		chosen = []client{{Config: agent.Config{Servers: "mcpServers"}}}
	}
	command, err := (&run{out: log, dryRun: o.DryRun}).placeProgram()
	if err != nil {
		return err
	}
	for _, c := range chosen {
		rev := &revision{added: receipt{}}
		if err := c.register(command, o.Minimal)(rev); err != nil {
			return err
		}
		if _, err := out.Write(rev.text); err != nil {
			return err
		}
	}
	return nil
}

// Uninstall removes what Install added, and reports each change to out.
func Uninstall(ctx context.Context, out io.Writer, o Options) error {
	chosen, err := o.clients(ClientNames()...)
	if err != nil {
		return err
	}
	r := &run{out: out, dryRun: o.DryRun, quiet: true}
	for _, c := range chosen {
		var edits fileEdits
		edits.add(c.File, c.unregister)
		edits.add(c.Rules, restoreClaudeSettings)
		edits.add(c.Hooks.File, c.unregisterHooks)
		edits.add(c.Instructions, removeNote)
		for _, e := range edits {
			r.undo(ctx, c, e.path, e.change)
		}
	}
	if len(o.Clients) == 0 && r.failed == 0 {
		for _, dir := range append(config.FormerDirs(), dataDir()) {
			r.removeCopy(filepath.Join(dir, "bin"))
		}
	}
	return r.finish("Restart any client named above that is running, to unload Ring.")
}

// undo skips a file that does not mention Ring, even a malformed one.
func (r *run) undo(ctx context.Context, c client, path string, change edit) {
	if mentionsRing(path) || len(loadReceipt(path)) > 0 {
		r.edit(ctx, c, path, change)
	}
}

func (r *run) removeCopy(dir string) {
	ours, _ := fs.Glob(os.DirFS(dir), "*"+programName+"*") // also what an interrupted copy left
	if len(ours) > 0 {
		r.changed++
		r.say("Ring: %s\n  - remove the copy of the programs", displayPath(dir))
	}
	if r.dryRun {
		return
	}
	for _, name := range ours {
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			r.say("  A file is in use or locked (%v): delete it once your clients are closed.", err)
		}
	}
	// These go only if they are empty.
	_ = os.Remove(dir)
	_ = os.Remove(filepath.Dir(receiptPath("")))
	_ = os.Remove(filepath.Dir(dir))
}
