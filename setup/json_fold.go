package setup

import (
	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// foldAbove is the size from which a top-level value stays unparsed.
const foldAbove = 4 << 10

// parseFolded leaves the large values of plain JSON as single literals until an
// edit reaches into them. Claude Code's projects can run to tens of megabytes,
// and their tree would take twenty times that, while its lock is held.
func parseFolded(text []byte) (hujson.Value, error) {
	if len(text) <= foldAbove || !gjson.ValidBytes(text) {
		return config.ParseJSON(text)
	}
	var outline []byte
	var folded []hujson.Literal // by member; nil if it is small
	copied := 0
	gjson.ParseBytes(text).ForEach(func(key, value gjson.Result) bool {
		var literal hujson.Literal
		if key.Type == gjson.String && value.Type == gjson.JSON && len(value.Raw) > foldAbove {
			outline = append(append(outline, text[copied:value.Index]...), '0')
			copied = value.Index + len(value.Raw)
			literal = text[value.Index:copied]
		}
		folded = append(folded, literal)
		return true
	})
	root, err := config.ParseJSON(append(outline, text[copied:]...))
	if object, ok := root.Value.(*hujson.Object); ok {
		for i, literal := range folded {
			if literal != nil {
				object.Members[i].Value.Value = literal
			}
		}
	}
	return root, err
}

// unfold returns value, parsed if it was folded.
func unfold(value *hujson.Value) *hujson.Value {
	if literal, ok := value.Value.(hujson.Literal); ok && literal.Kind() == 0 {
		if parsed, err := hujson.Parse(literal); err == nil {
			value.Value = parsed.Value
		}
	}
	return value
}
