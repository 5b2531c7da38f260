package ring

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// DecodeLeniently is Decode for a model's arguments. It also takes a value in
// another form that has only one meaning for its field's type, such as "true"
// or a list inside a string, and a name in another style, such as timeout_ms.
func DecodeLeniently(data []byte, v any) error {
	var given map[string]json.RawMessage
	if json.Unmarshal(unwrap(data, "{"), &given) != nil || given == nil {
		return Decode(data, v)
	}
	fields := fieldsOf(reflect.TypeOf(v).Elem())
	strict := map[string]json.RawMessage{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		field, ok := fields[foldName(key)]
		if !ok {
			continue
		}
		value := given[key]
		if isLongText := field.Kind() == reflect.String && len(value) > MaxMessage; !isLongText { // which is not read twice
			if isLeftOut(value) {
				continue
			}
			value = coerce(value, field.Type)
		}
		if other, ok := strict[field.name]; ok && !bytes.Equal(other, value) {
			return fmt.Errorf("%s is given twice, with different values: give it once", field.name)
		}
		strict[field.name] = value
	}
	var members [][]byte // json.Marshal would read every value once more
	for _, name := range slices.Sorted(maps.Keys(strict)) {
		members = append(members, fmt.Appendf(nil, `"%s":%s`, name, strict[name]))
	}
	return Decode(fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), v)
}

type jsonField struct {
	reflect.Type
	name string
}

// fieldsOf lists a struct's fields by their folded JSON names.
func fieldsOf(t reflect.Type) map[string]jsonField {
	fields := map[string]jsonField{}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			fields[foldName(name)] = jsonField{field.Type, name}
		}
	}
	return fields
}

func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// isLeftOut knows what a model sends for a field that it does not want.
func isLeftOut(value json.RawMessage) bool {
	text, isText := textOf(value)
	return isText && text == ""
}

// textOf returns a JSON string without the space around it. Null is an empty one.
func textOf(value json.RawMessage) (text string, ok bool) {
	if !bytes.HasPrefix(bytes.TrimSpace(value), []byte(`"`)) {
		return "", string(value) == "null"
	}
	err := json.Unmarshal(value, &text)
	return strings.TrimSpace(text), err == nil
}

func isNumber(text string) bool {
	return text != "" && strings.ContainsAny(text[:1], "-0123456789") && json.Valid([]byte(text))
}

// unwrap returns the list or object that a string holds, or else the value as it is.
func unwrap(value json.RawMessage, opening string) json.RawMessage {
	if text, _ := textOf(value); strings.HasPrefix(text, opening) && json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	return value
}

// coerce rewrites a value to suit a type. What it cannot, it leaves for Decode to refuse.
func coerce(value json.RawMessage, t reflect.Type) json.RawMessage {
	text, _ := textOf(value)
	switch t.Kind() {
	case reflect.Pointer:
		return coerce(value, t.Elem())
	case reflect.Bool:
		text = strings.ToLower(text)
		if text == "true" || text == "false" {
			return json.RawMessage(text)
		}
	case reflect.Int, reflect.Int64, reflect.Float64:
		if isNumber(text) {
			return json.RawMessage(text)
		}
	case reflect.String:
		if isNumber(string(value)) {
			return json.RawMessage(`"` + string(value) + `"`)
		}
	case reflect.Slice:
		return coerceList(unwrap(value, "["), t.Elem())
	}
	return value
}

func coerceList(value json.RawMessage, item reflect.Type) json.RawMessage {
	var items []json.RawMessage
	if json.Unmarshal(value, &items) != nil {
		return value
	}
	for i := range items {
		items[i] = coerce(items[i], item)
	}
	list, _ := json.Marshal(items) // each item was read as JSON
	return list
}
