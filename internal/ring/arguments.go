package ring

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// ReadArguments reads a call of the ring tool. The timeout is for a call that
// names none. The request has yet to be validated.
func ReadArguments(data []byte, timeoutMs Millis) (request Request, wait bool, err error) {
	args := struct {
		Question
		Options []option `json:"options"`
		Wait    bool     `json:"wait"`
	}{Question: Question{TimeoutMs: timeoutMs}, Wait: true}
	if err := DecodeLeniently(data, &args); err != nil {
		return Request{}, false, err
	}
	request = Request{Question: args.Question, AcceptText: true}
	request.SelectionMode = strings.ToLower(strings.TrimSpace(request.SelectionMode))
	for _, o := range args.Options {
		request.Options = append(request.Options, o.label)
		request.Descriptions = append(request.Descriptions, o.description)
	}
	if strings.Join(request.Descriptions, "") == "" {
		request.Descriptions = nil
	}
	return request, args.Wait, nil
}

// An option is a string, or an object as other question tools take it.
type option struct{ label, description string }

// UnmarshalJSON takes an object without a label only if nothing else in it could be one.
func (o *option) UnmarshalJSON(data []byte) error {
	var fields struct {
		Label       string `json:"label"`
		Description string `json:"description"`
		Text        any    `json:"text"`
		Title       any    `json:"title"`
		Name        any    `json:"name"`
		Value       any    `json:"value"`
	}
	if data[0] != '{' {
		return json.Unmarshal(coerce(data, reflect.TypeFor[string]()), &o.label)
	}
	if DecodeLeniently(data, &fields) != nil {
		return fieldError("options", "an option's label or description is not one text")
	}
	*o = option{fields.Label, fields.Description}
	if o.label != "" {
		return nil
	}
	var labels []string
	for _, field := range []any{fields.Text, fields.Title, fields.Name, fields.Value} {
		if text, ok := field.(string); ok && !slices.Contains(labels, text) {
			labels = append(labels, text)
		}
	}
	if len(labels) != 1 {
		return fieldError("options", "an option is an object with no label")
	}
	o.label = labels[0]
	return nil
}
