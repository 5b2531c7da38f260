package agent

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ServerName is the name of Ring's entry in a client's config.
const ServerName = "ring"

const daySeconds = 24 * 60 * 60

// A Config says how a client is told to start Ring. Only setup writes it.
type Config struct {
	File          string    // the user's config file
	Servers       string    // the key in it that holds the MCP servers
	Fields        Entry     // the entry's keys besides command and args
	ArgsInCommand bool      // command is a list, and there are no args
	Env           string    // the entry's key for variables; by default "env"
	Settings      []Setting // values in the config besides the entry's keys
	IsStrict      bool      // it ignores a file that is not plain JSON in UTF-8
	Rules         string    // the file of its permission rules, if they have Claude Code's form
	Program       string    // the client is installed if this is on PATH
	Folder        string    // or if this exists; by default, the config's folder
	Instructions  string    // the file that its model reads in every project, if any
	Hooks         HookConfig
	// The client reads these in place of File and Instructions, if they exist.
	PreferredFile, PreferredInstructions string
}

// A HookConfig says how a client is told to run `ring-mcp hook`. Either the file
// is shared with the user and has a Handler for each event, or it is Ring's Own.
type HookConfig struct {
	File  string // empty if the client has no hooks that Ring uses
	Since string // the oldest version of the client in which the hooks are known to work
	Next  string // what the user must do once they have changed

	// Handler gets Ring's path, and the whole command as a line for a shell.
	Handler   func(program, line, event string) Entry
	Matchers  map[string]string // by event, if it is wanted only for some tools
	OffSwitch Setting           // with this value, the shared file runs no hooks

	Own func(program string) []byte
}

// An Entry is an object whose keys keep their order.
type Entry []Field

// A Field is a key of an Entry.
type Field struct {
	Name           string
	Value          any
	Optional       bool   // a value that the user has set stays
	OnlyInNewEntry bool   // is not added to an entry that exists, whose other values may differ
	Grants         bool   // gives a permission, which --minimal leaves out
	KeepsWaiting   bool   // without it, the client gives up on a ring before a person who is away can answer
	Effect         string // told to the user
}

// A Setting is a value that Ring needs anywhere in a client's config. One that the user has set stays.
type Setting struct {
	Path   []string
	Value  string
	Grants bool   // gives a permission, which --minimal leaves out
	Effect string // told to the user
}

// MarshalJSON keeps the order.
func (e Entry) MarshalJSON() ([]byte, error) {
	members := make([]string, len(e))
	for i, f := range e {
		value, err := json.Marshal(f.Value)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Sprintf("%q:%s", f.Name, value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func ofType(name string) Field { return Field{Name: "type", Value: name} }

func waitsADay(name string, value int) Field {
	return Field{Name: name, Value: value, Optional: true, KeepsWaiting: true, Effect: "a call may wait a day"}
}

// hookTimeout is short where a client holds its exit for the hook, or refuses a long one.
func hookTimeout(event string, perSecond int) Field {
	if event == "SessionEnd" || event == "Interrupt" {
		return Field{Name: "timeout", Value: 3 * perSecond}
	}
	return Field{Name: "timeout", Value: daySeconds * perSecond, Optional: true}
}

// withStatusMessage adds what a terminal shows while it is held for a reply.
func withStatusMessage(event string, handler Entry) Entry {
	if event == "Stop" {
		return append(handler, Field{Name: "statusMessage", Value: "Ring may be waiting for your reply; Esc goes on here", Optional: true})
	}
	return handler
}

// Home is a path in the user's home folder.
func Home(elements ...string) string {
	dir, _ := os.UserHomeDir() // setup has checked, and without one a hook finds nothing
	return filepath.Join(dir, filepath.Join(elements...))
}

func appConfig(elements ...string) string {
	dir, err := os.UserConfigDir()
	if err != nil {
		dir = Home(".config")
	}
	return filepath.Join(dir, filepath.Join(elements...))
}

func envDir(variable, otherwise string) string {
	if dir, err := filepath.Abs(os.Getenv(variable)); err == nil && isSet(variable) {
		return dir
	}
	return otherwise
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
