package setup

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// Registration is Ring's entry in one client's config.
type Registration struct {
	Client  string // as people call it
	Config  string // the file, shortened for display
	Command string
	Args    []string
	Env     []string // the entry's own variables, as NAME=value
	Off     bool     // the user has switched the entry off
	Lacks   []string // the fields without which the client gives up on a ring
	Repair  string   // the command that corrects the entry
	Err     error    // why the client cannot use it

	client client
}

// Registrations lists the clients that have Ring, and those whose config names
// it but is broken. It writes nothing.
func Registrations() (found []Registration) {
	for _, c := range clients() {
		if !mentionsRing(c.File) {
			continue
		}
		r := Registration{Client: c.title, Config: displayPath(c.File), Repair: programName + " setup" + clientFlag(c.name), client: c}
		if _, err := plan(c.File, func(rev *revision) error { return r.read(c, rev) }); err != nil {
			r.Err = errors.New(explain(err))
		}
		if r.Command != "" || r.Err != nil {
			found = append(found, r)
		}
	}
	return found
}

func (r *Registration) read(c client, rev *revision) error {
	doc, err := c.open(rev)
	if err != nil {
		return err
	}
	if len(rev.changes) > 0 {
		return fmt.Errorf("%s cannot read it; setup would %s", c.title, strings.Join(rev.changes, ", and "))
	}
	entry, _ := doc.get(c.Servers, serverName).(map[string]any)
	var args []any
	r.Command, args = splitCommand(entry["command"])
	if !c.ArgsInCommand {
		args, _ = entry["args"].([]any)
	}
	for _, arg := range args {
		r.Args = append(r.Args, fmt.Sprint(arg))
	}
	env, _ := entry[cmp.Or(c.Env, "env")].(map[string]any)
	for name, value := range env {
		r.Env = append(r.Env, fmt.Sprintf("%s=%v", name, value))
	}
	r.Off = isSwitchedOff(entry)
	for _, f := range c.Fields {
		if f.KeepsWaiting && entry[f.Name] == nil {
			r.Lacks = append(r.Lacks, f.Name)
		}
	}
	return nil
}

// CheckUI fails if the copy of Ring that command starts lacks its window program.
func CheckUI(command string) error {
	path := config.ResolveLinks(command)
	ui := filepath.Join(filepath.Dir(path), executable(uiName))
	if filepath.Base(path) == executable(programName) && exists(path) && !exists(ui) {
		return fmt.Errorf("%s is missing, so %s can show no window", ui, command)
	}
	return nil
}

// Advice says what would delay a ring while nobody is at the terminal.
// The user may have chosen so, with --minimal or rules of their own.
func (r Registration) Advice() []string {
	if r.client.Rules != "" {
		return pendingChanges(r.client.Rules, editClaudeSettings, r.Repair)
	}
	if !isRing(r.Command) || len(r.Args) > 0 {
		return nil // the user starts it in a way of their own
	}
	return pendingChanges(r.client.File, r.client.register(r.Command, false), r.Repair)
}

// pendingChanges words what an edit would do and remark.
func pendingChanges(path string, change edit, repair string) []string {
	rev, err := plan(path, change)
	if err != nil {
		return []string{displayPath(path) + ": " + explain(err)}
	}
	if len(rev.changes) == 0 {
		return rev.remarks
	}
	return append(rev.remarks, fmt.Sprintf("`%s` would change %s:\n- %s", repair, displayPath(path), strings.Join(rev.changes, "\n- ")))
}

// Hooks are Ring's hooks in one client.
type Hooks struct {
	Client   string   // as people call it
	Commands []string // the programs that they start
	Program  string   // the client's own, which takes --version
	Since    string   // the oldest version of it in which they are known to work
	Repair   string   // the command that corrects them
	Advice   []string // what keeps them from running as they should
}

// RegisteredHooks lists the clients that have Ring's hooks. It writes nothing.
func RegisteredHooks() (found []Hooks) {
	for _, c := range clients() {
		commands := c.hookCommands()
		if len(commands) == 0 {
			continue
		}
		repair := programName + " setup --hooks" + clientFlag(c.name)
		found = append(found, Hooks{
			Client: c.title, Commands: commands, Program: c.Program, Since: c.Hooks.Since, Repair: repair,
			Advice: pendingChanges(c.Hooks.File, c.registerHooks(commands[0]), repair),
		})
	}
	return found
}

// mentionsRing also reports true for a file that exists and cannot be read.
func mentionsRing(path string) bool {
	data, err := read(path)
	if err != nil {
		return exists(path)
	}
	if text, err := config.DecodeText(data); err == nil {
		data = text
	}
	signs := []string{programName, `"` + serverName + `"`, "." + serverName + "]"}
	return slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(data, []byte(sign)) })
}
