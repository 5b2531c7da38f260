package setup

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/agent"
)

// A handler is one of Ring's hooks in a file shared with the user, at hooks.<event>[group].hooks[index].
type handler struct {
	event        string
	group, index int
	command      string // the program alone
}

func (h handler) groupPath() []string { return []string{"hooks", h.event, strconv.Itoa(h.group)} }

func (h handler) path(keys ...string) []string {
	return slices.Concat(h.groupPath(), []string{"hooks", strconv.Itoa(h.index)}, keys)
}

func ringHandlers(doc *jsonDocument) (ours []handler) {
	events, _ := doc.get("hooks").(map[string]any)
	for _, event := range slices.Sorted(maps.Keys(events)) {
		groups, _ := events[event].([]any)
		for g, group := range groups {
			object, _ := group.(map[string]any)
			handlers, _ := object["hooks"].([]any)
			for i, value := range handlers {
				if command := hookProgram(value); isRing(command) {
					ours = append(ours, handler{event, g, i, command})
				}
			}
		}
	}
	return ours
}

// hookProgram returns the program that a handler runs as a hook and with nothing
// else, whether setup wrote it or a person did.
func hookProgram(handler any) string {
	fields, _ := handler.(map[string]any)
	line, _ := fields["command"].(string)
	if args, _ := fields["args"].([]any); len(args) > 0 {
		if args[0] != "hook" {
			return ""
		}
		return line
	}
	const (
		word = `(?:'[^']*'|"[^"]*"|\\ |[^\s'";&|])+`
		// quote stands in for an escaped single quote while the line is matched.
		quote = "\x00"
	)
	hookLine := regexp.MustCompile(`^\s*(?:& )?(` + word + `)(?:\s+hook(?:\s+[\w-]+)?)?\s*$`)
	match := hookLine.FindStringSubmatch(strings.ReplaceAll(line, `'\''`, quote))
	if match == nil {
		return ""
	}
	unquote := strings.NewReplacer(quote, "'", "''", "'", "'", "", `"`, "", `\ `, " ")
	return expandHome(unquote.Replace(match[1]))
}

func expandHome(path string) string {
	for _, name := range []string{"~", "$HOME", "${HOME}"} {
		if rest, ok := strings.CutPrefix(path, name+"/"); ok {
			return agent.Home() + string(os.PathSeparator) + rest
		}
	}
	return path
}

// addHandlers leaves exactly one of Ring's handlers on each event.
func (c client) addHandlers(rev *revision, command string) error {
	doc, err := c.openHandlers(rev)
	if err != nil {
		return err
	}
	if off := c.Hooks.OffSwitch; off.Path != nil && asJSON(doc.get(off.Path...)) == off.Value {
		rev.remark("Your %s keeps Ring's hooks from running. Remove it there to use them.", strings.Join(off.Path, "."))
	}
	missing := slices.Clone(c.events)
	var surplus []handler
	var corrected []string
	for _, h := range ringHandlers(doc) {
		i := slices.Index(missing, h.event)
		if i < 0 {
			surplus = append(surplus, h)
			continue
		}
		missing = slices.Delete(missing, i, i+1)
		changed, err := h.correct(doc, c.handler(command, h.event))
		if err != nil {
			return err
		}
		if changed {
			corrected = append(corrected, h.event)
		}
	}
	if len(corrected) > 0 {
		rev.changed("point Ring's hooks at %s, and correct their form: %s", displayPath(command), strings.Join(corrected, ", "))
	}
	if len(surplus) > 0 {
		dropHandlers(doc, surplus)
		rev.changed("remove hooks that Ring no longer needs")
	}
	for _, event := range missing {
		if err := doc.set(c.group(command, event), "hooks", event, listEnd); err != nil {
			return err
		}
	}
	if len(missing) > 0 {
		rev.changed("add hooks on %s: prompts and the end of a long turn ring too", strings.Join(missing, ", "))
	}
	rev.text = doc.bytes()
	return nil
}

func (c client) handler(command, event string) agent.Entry {
	return c.Hooks.Handler(command, shellWord(command)+" hook "+c.name, event)
}

func (c client) group(command, event string) (group agent.Entry) {
	if matcher := c.Hooks.Matchers[event]; matcher != "" {
		group = agent.Entry{{Name: "matcher", Value: matcher}}
	}
	return append(group, agent.Field{Name: "hooks", Value: []agent.Entry{c.handler(command, event)}})
}

func (c client) openHandlers(rev *revision) (*jsonDocument, error) {
	if c.IsStrict {
		return parseForClaude(rev)
	}
	return parseJSON(rev.text, rev.added)
}

// correct reports whether the handler differed from what it should be.
func (h handler) correct(doc *jsonDocument, want agent.Entry) (changed bool, err error) {
	for _, f := range want {
		if satisfies(doc.get(h.path(f.Name)...), f) {
			continue
		}
		if err := doc.set(f.Value, h.path(f.Name)...); err != nil {
			return false, err
		}
		changed = true
	}
	return changed, nil
}

func removeHandlers(rev *revision) error {
	doc, err := parseJSON(rev.text, rev.added)
	if err != nil {
		return err
	}
	if ours := ringHandlers(doc); len(ours) > 0 {
		dropHandlers(doc, ours)
		rev.changed("remove Ring's hooks")
	}
	rev.text = doc.bytes()
	return nil
}

// dropHandlers also removes a group that it leaves empty.
func dropHandlers(doc *jsonDocument, handlers []handler) {
	for _, h := range slices.Backward(handlers) {
		doc.remove(h.path()...)
		if asJSON(doc.get(append(h.groupPath(), "hooks")...)) == "[]" {
			doc.remove(h.groupPath()...)
		}
	}
	doc.removeEmpty()
}
