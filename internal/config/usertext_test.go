package config_test

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestSavedDifferentlyReadsTheSame(t *testing.T) {
	const clean = `{"title": "Café 🔔 // not a comment"}`
	for name, saved := range map[string]string{
		"clean":          clean,
		"BOM":            "\ufeff" + clean,
		"UTF-16LE":       utf16(unicode.LittleEndian, clean),
		"UTF-16BE":       utf16(unicode.BigEndian, clean),
		"CRLF":           "// note\r\n" + clean + "\r\n",
		"CR":             "// note\r" + clean + "\r",
		"last comment":   clean + " // no line break follows",
		"trailing comma": strings.Replace(clean, "}", ", /* more? */ }", 1),
	} {
		standard, err := config.StandardJSON([]byte(saved))
		var got struct{ Title string }
		if err != nil || json.Unmarshal(standard, &got) != nil || got.Title != "Café 🔔 // not a comment" {
			t.Errorf("%s: got %q, %v", name, standard, err)
		}
	}
}

func TestErrorsSayWhere(t *testing.T) {
	for saved, want := range map[string]string{
		"{\n\"a\": 1\n\"b\": 2}":    `line 3, column 1: invalid character '"' after object value`,
		"{\n\"a\": \"caf\xe9\"}":    "line 2: not UTF-8 text",
		`{"key": "C:\secret\key"}`:  "line 1, column 9: invalid value (check its quotes",
		`{"a": [`:                   "unexpected EOF",
		strings.Repeat("[", 20_000): "nested too deeply",
	} {
		_, err := config.StandardJSON([]byte(saved))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v, want %s", saved, err, want)
		}
	}
}

func FuzzParseKeepsEveryByte(f *testing.F) {
	f.Add("{\"a\": [1, /* b */ 2,], // c\n} // d")
	f.Fuzz(func(t *testing.T, text string) {
		text += "\n" // or its carriage returns may become line feeds
		if root, err := config.ParseJSON([]byte(text)); err == nil && root.String() != text {
			t.Fatalf("got %q", root.String())
		}
	})
}
