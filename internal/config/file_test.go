package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

func withFile(t *testing.T, text string) File {
	t.Helper()
	scratch.Home(t)
	t.Setenv(timeoutVariable, "")
	path := ReadFile().Path
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadFile()
}

const sample = `# mine
volume = 40
quiet_hours = "22:00-07:30" # the night
theme = "light"
text_size = 125
shortcut = "Super+Shift+J"
timeout = "5m"
`

func TestTheFileIsReadHoweverItWasSaved(t *testing.T) {
	want := withFile(t, "").Choices
	want.Volume, want.TextSize, want.Theme, want.Timeout = 40, 125, LightTheme, 5*time.Minute
	want.QuietHours = ring.Hours{From: 22 * time.Hour, To: 7*time.Hour + 30*time.Minute}
	want.Shortcut = Shortcut{Super: true, Shift: true, Char: 'j'}
	for name, text := range map[string]string{
		"plain":           sample,
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"from a web page": strings.ReplaceAll(sample, " ", "\u00a0"),
		"CR":              strings.ReplaceAll(sample, "\n", "\r"),
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split(sample, ""), "\x00") + "\x00",
		"other words": strings.NewReplacer(`40`, `"40%"`, "22:00-07:30", "10 PM – 7:30am", `"light"`, "'Light'",
			"Super+Shift+J", "shift-cmd-j", "5m", "5 min", "theme =", "\t\"theme\"=").Replace(sample),
	} {
		if f := withFile(t, text); f.Choices != want || f.Err() != nil {
			t.Errorf("%s: %+v, %v", name, f.Choices, f.Err())
		}
	}
}

func TestAMistakeNamesItsLineAndCostsOnlyItsSetting(t *testing.T) {
	want := withFile(t, "text_size = 90").Choices
	for line, mistake := range map[string]string{
		`volume = 101`:                "volume must be a whole number from 0 to 100",
		`volume = 0.5`:                "volume must be",
		`volume = 1.0`:                "volume must be",
		`volume.bell = 5`:             `"volume.bell" is not a setting`,
		`volum = 5`:                   `"volum" is not a setting: use one of volume, `,
		`volume: 5`:                   "write it like volume = 100",
		`theme = dark`:                `write it like theme = "system"`,
		`theme = “dark”`:              "write it like theme",
		`theme = "blue"`:              `theme must be "system", "light" or "dark"`,
		`quiet_hours = "22-8"`:        "quiet_hours must be",
		`quiet_hours = "8:00-08:00"`:  "quiet_hours must be",
		`quiet_hours = "22:00-25:00"`: "quiet_hours must be",
		`timeout = 300`:               "timeout must be",
		`timeout = "2h"`:              "timeout must be",
		`shortcut = "Ctrl+C"`:         "shortcut must be",
		`shortcut = "Ctrl+Control+C"`: "shortcut must be",
		`[ring]`:                      "this file has no sections",
		`my settings`:                 "it must be a setting",
	} {
		f := withFile(t, "\n"+line+"\ntext_size = 90")
		if f.Choices != want || len(f.Mistakes) != 1 || !strings.HasPrefix(f.Mistakes[0], "line 2: "+mistake) {
			t.Errorf("%s: %+v, %q", line, f.Choices, f.Mistakes)
		}
		if _, err := Read(); err != nil {
			t.Errorf("%s stops a ring: %v", line, err)
		}
	}
	if f := withFile(t, "volume = 1\nvolume = 2"); f.Volume != 2 || !strings.Contains(f.Err().Error(), "line 2: volume is also set on line 1") {
		t.Errorf("a repeated key: %d, %v", f.Volume, f.Err())
	}
	if f := withFile(t, strings.Repeat("#", maxFileSize+1)); f.Volume != 100 || f.Err() == nil {
		t.Errorf("a huge file: %d, %v", f.Volume, f.Err())
	}
}

func TestEveryDefaultIsValid(t *testing.T) {
	for _, k := range keys {
		if !k.set(new(Choices), k.defaultValue) {
			t.Errorf("%s refuses its default", k.name)
		}
	}
	if f := withFile(t, ""); f.Shortcut != UsualShortcut {
		t.Errorf("the shortcut is %v", f.Shortcut)
	}
}

func TestAVariableWinsOverTheFile(t *testing.T) {
	f := withFile(t, sample)
	for _, c := range []struct {
		variable string
		ms       ring.Millis
		value    Value
	}{
		{"", 300_000, Value{"timeout", `"5m"`, "line 7"}},
		{"2000", 2000, Value{"timeout", `"2s"`, timeoutVariable}},
		{"0", 0, Value{"timeout", `"off"`, timeoutVariable}},
	} {
		t.Setenv(timeoutVariable, c.variable)
		if settings, _ := Read(); settings.TimeoutMs != c.ms || !slices.Contains(f.Values(), c.value) {
			t.Errorf("with %q: %d ms, %v", c.variable, settings.TimeoutMs, f.Values())
		}
	}
}

func TestTheLaterOfTheKeysAndTheSettingDecidesTheSizeOfText(t *testing.T) {
	c := withFile(t, sample).Choices
	if err := c.SetZoom(150); err != nil || c.Zoom() != 150 {
		t.Errorf("after the keys: %d, %v", c.Zoom(), err)
	}
	c.TextSize = 90
	if c.Zoom() != 90 {
		t.Errorf("after an edit: %d", c.Zoom())
	}
}

func FuzzFile(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		file := File{given: map[string]given{}}
		file.parse(text)
		if file.Volume < 0 || file.Volume > 100 || !ring.IsValidTimeout(ring.Millis(file.Timeout.Milliseconds())) || len(file.Mistakes) > maxMistakes {
			t.Errorf("%+v", file)
		}
	})
}
