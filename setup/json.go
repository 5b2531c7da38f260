package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// listEnd, as the last key of a path, is the place after an array's last element.
const listEnd = "-"

// jsonDocument edits JSON in place: what is not changed keeps its bytes.
// In a path, an array's elements are "0", "1" and so on.
type jsonDocument struct {
	root   hujson.Value
	layout layout
	added  receipt // records the objects and arrays made along a path
}

func parseJSON(text []byte, added receipt) (*jsonDocument, error) {
	layout := layout{newline: lineBreak(text), indent: "  "}
	root, err := parseFolded(text)
	if err != nil {
		// A file that is empty, or all comments, is valid with an object added.
		var stillBroken error
		root, stillBroken = config.ParseJSON([]byte(endLine(string(text)) + "{}" + layout.newline))
		if stillBroken != nil {
			return nil, malformedError{err}
		}
	}
	object, ok := root.Value.(*hujson.Object)
	if !ok {
		return nil, malformedError{errors.New("line 1: expected an object in braces")}
	}
	layout.learn(object)
	return &jsonDocument{root, layout, added}, nil
}

func (d *jsonDocument) bytes() []byte { return d.root.Pack() }

func (d *jsonDocument) get(path ...string) (value any) {
	if found := d.find(path); found != nil {
		plain := found.Clone()
		plain.Minimize()
		_ = json.Unmarshal(plain.Pack(), &value)
	}
	return value
}

func (d *jsonDocument) set(value any, path ...string) error {
	at := &d.root
	for depth, key := range path {
		empty, kind := containerFor(key)
		if at.Value.Kind() == 'n' {
			at.Value = empty
			d.added.record(path[:depth]...)
		}
		if at.Value.Kind() != empty.Kind() {
			return fmt.Errorf("%q should be %s; correct or remove it", strings.Join(path[:depth], "."), kind)
		}
		i := indexOf(at, key)
		if i < 0 {
			i = d.layout.appendNull(at, key, depth)
		}
		at = unfold(itemsOf(at).list[i].value)
	}
	rendered, err := d.layout.render(value, len(path))
	at.Value = rendered
	return err
}

// containerFor returns an empty value of the kind that can hold key, and the kind's name.
func containerFor(key string) (hujson.ValueTrimmed, string) {
	if _, err := strconv.Atoi(key); err == nil || key == listEnd {
		return &hujson.Array{}, "a list"
	}
	return &hujson.Object{}, "an object"
}

func (d *jsonDocument) remove(path ...string) {
	parent := d.find(path[:len(path)-1])
	key := path[len(path)-1]
	for i := indexOf(parent, key); i >= 0; i = indexOf(parent, key) {
		removeItem(parent, i)
		if parent.Value.Kind() == '[' {
			return // only an object can have a key twice
		}
	}
}

// removeEmpty removes the objects and arrays that setup made and that are empty again.
func (d *jsonDocument) removeEmpty() {
	for _, path := range d.added.deepestFirst() {
		if found := d.find(path); found != nil && isBlank(hujson.Value{Value: found.Value}.Pack()) {
			d.remove(path...)
		}
	}
}

func (d *jsonDocument) find(path []string) *hujson.Value {
	at := &d.root
	for _, key := range path {
		i := indexOf(at, key)
		if i < 0 {
			return nil
		}
		at = unfold(itemsOf(at).list[i].value)
	}
	return at
}

// indexOf finds a key as JavaScript would: of two equal ones the last counts.
func indexOf(container *hujson.Value, key string) int {
	if container == nil {
		return -1
	}
	for i, item := range slices.Backward(itemsOf(container).list) {
		name := strconv.Itoa(i)
		if container.Value.Kind() == '{' {
			literal, _ := item.start.Value.(hujson.Literal)
			name = literal.String()
		}
		if name == key {
			return i
		}
	}
	return -1
}

// standardize drops comments and trailing commas, and reports whether there were any.
func (d *jsonDocument) standardize() (bool, error) {
	if d.root.IsStandard() {
		return false, nil
	}
	d.root.Minimize()
	rendered, err := d.layout.render(json.RawMessage(d.root.Pack()), 0)
	d.root = hujson.Value{Value: rendered, AfterExtra: hujson.Extra(d.layout.newline)}
	return true, err
}

func isBlank(text []byte) bool {
	return slices.Contains([]string{"", "{}", "[]"}, string(bytes.Join(bytes.Fields(text), nil)))
}
