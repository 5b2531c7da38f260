package setup

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// messyJSON draws an object with any spacing. If commented, it has numbered
// comments and trailing commas too.
func messyJSON(t *rapid.T, commented bool) string {
	large := `[ "` + strings.Repeat("x", foldAbove) + `" ]`
	comments := 0
	gap := func() string {
		gaps := []string{"", "", " ", "\n", "\n    ", "\r\n\t"}
		if commented {
			comments++
			gaps = append(gaps, fmt.Sprintf(" // note%d.\n", comments), fmt.Sprintf("/* note%d. , */", comments))
		}
		return rapid.SampledFrom(gaps).Draw(t, "gap")
	}
	var container func(depth int, brackets string) string
	container = func(depth int, brackets string) string {
		var parts []string
		for i := range rapid.IntRange(0, 3).Draw(t, "length") {
			value := rapid.SampledFrom([]string{`1e999`, `"é\u00e9 // ,}"`, "true", "{}", "[]", large}).Draw(t, "value")
			if len(value) == 2 && depth < 2 {
				value = container(depth+1, value)
			}
			if brackets == "{}" {
				value = fmt.Sprintf(`"k%d": %s`, i, value)
			}
			parts = append(parts, gap()+value+rapid.SampledFrom([]string{"", "", " "}).Draw(t, "space"))
		}
		if commented && len(parts) > 0 && rapid.Bool().Draw(t, "trailing comma") {
			parts = append(parts, "")
		}
		return brackets[:1] + strings.Join(parts, ",") + gap() + brackets[1:]
	}
	return gap() + container(0, "{}") + gap()
}

func meaning(t *rapid.T, text []byte) (value map[string]any) {
	standard, err := config.StandardJSON(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	decoder := json.NewDecoder(strings.NewReader(string(standard)))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func isSubsequence(part, whole []byte) bool {
	for _, b := range whole {
		if len(part) > 0 && part[0] == b {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func mustParse(t *rapid.T, text []byte, added receipt) *jsonDocument {
	doc, err := parseJSON(text, added)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return doc
}

func TestAddingKeepsEveryByteAndCanBeUndone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := []byte(messyJSON(t, rapid.Bool().Draw(t, "commented")))
		added := receipt{}
		doc := mustParse(t, before, added)
		if err := doc.set("rule", "new", "list", listEnd); err != nil {
			t.Fatal(err)
		}
		after := doc.bytes()
		want := meaning(t, before)
		want["new"] = map[string]any{"list": []any{"rule"}}
		if !reflect.DeepEqual(meaning(t, after), want) || !isSubsequence(before, after) || json.Valid(before) != json.Valid(after) {
			t.Fatalf("from\n%s\nto\n%s", before, after)
		}

		doc = mustParse(t, after, added)
		doc.remove("new", "list", "0")
		doc.removeEmpty()
		uninstalled := doc.bytes()
		// Only the spacing inside an empty object is forgotten.
		if len(want) > 1 && string(uninstalled) != string(before) || !reflect.DeepEqual(meaning(t, uninstalled), meaning(t, before)) {
			t.Fatalf("from\n%q\nback to\n%q", before, uninstalled)
		}
	})
}

func TestRemovingKeepsNeighboursAndTheirComments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := []byte(messyJSON(t, rapid.Bool().Draw(t, "commented")))
		want := meaning(t, before)
		if len(want) == 0 {
			return
		}
		key := rapid.SampledFrom(slices.Sorted(maps.Keys(want))).Draw(t, "key")
		doc := mustParse(t, before, receipt{})
		inside := strings.Count(doc.find([]string{key}).String(), "note")
		doc.remove(key)
		after := doc.bytes()
		delete(want, key)
		lost := strings.Count(string(before), "note") - strings.Count(string(after), "note")
		if !reflect.DeepEqual(meaning(t, after), want) || lost > inside || json.Valid(before) && !json.Valid(after) {
			t.Fatalf("removing %s from\n%s\ngave\n%s", key, before, after)
		}
	})
}

func TestEditsReachIntoLargeValues(t *testing.T) {
	padding := strings.Repeat("x", foldAbove)
	const shape = ` {"a": ["%s"], "b": {"pad": "%[1]s"%s}}`
	doc, err := parseJSON(fmt.Appendf(nil, shape, padding, ""), receipt{})
	if err != nil || doc.set(1, "b", "new") != nil || string(doc.bytes()) != fmt.Sprintf(shape, padding, `,"new":1`) {
		t.Fatalf("got %s, %v", doc.bytes(), err)
	}
}

// Whatever a config holds, registering either refuses it or yields one that
// has the entry and needs no second run.
func FuzzRegister(f *testing.F) {
	for _, seed := range []string{
		"", "// only a comment", `{"mcpServers":null}`, `{"mcpServers":[]}`, `{"servers":{"ring":1},"servers":{"ring":{"command":2}}}`,
		"[mcp_servers]\nring = { command = 'x', env = { A = '1' } } # old", "mcp_servers.ring.command = 'x'", "[[mcp_servers]]",
		"[mcp_servers.\"ring\"] # mine\r\nargs = [\r\n'a', # b\r\n]\r\ncommand = '''\nx'''\n[mcp_servers.ring.env]\nA = '1'",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, c := range clients() {
			register := c.register("/bin/ring-mcp", false)
			first := &revision{original: text, text: text, added: receipt{}}
			if register(first) != nil {
				continue
			}
			second := &revision{original: first.text, text: first.text, added: first.added}
			if err := register(second); err != nil || len(second.changes) > 0 {
				t.Fatalf("%s: second run on %q: %v, %q", c.name, first.text, err, second.changes)
			}
			if err := c.unregister(second); err == nil && len(second.changes) == 0 {
				t.Fatalf("%s: nothing to remove from %q", c.name, first.text)
			}
			if _, err := c.parse(second); err != nil {
				t.Fatalf("%s: uninstall left %q: %v", c.name, second.text, err)
			}
		}
	})
}
