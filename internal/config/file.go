package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	// FileName is the settings file's name in Ring's config folder.
	FileName = "config.toml"

	maxFileSize = 64 << 10
	maxMistakes = 20
)

// A File is the settings file, with the default for each key that it lacks or gets wrong.
type File struct {
	Choices
	Path   string
	Exists bool
	// Mistakes never stop a ring. Each starts with its line, if it has one.
	Mistakes []string

	given map[string]given // by the key's name
}

type given struct {
	line  int
	value any
}

// ReadFile reads the settings file afresh.
func ReadFile() File {
	Inherit()
	f := File{given: map[string]given{}}
	for _, k := range keys {
		k.set(&f.Choices, k.defaultValue)
	}
	dir, err := SettingsDir()
	if err != nil { // no home, no file
		return f
	}
	f.Path = filepath.Join(dir, FileName)
	text, err := readText(f.Path)
	f.Exists = !errors.Is(err, fs.ErrNotExist)
	if err != nil && f.Exists {
		f.Mistakes = []string{err.Error()}
	}
	f.parse(text)
	return f
}

func readText(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize { // a pipe would hold up the ring
		return "", fmt.Errorf("it must be a text file of up to %d KiB", maxFileSize>>10)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	data, err = DecodeText(data)
	return string(data), err
}

// parse takes each line by itself, so that a mistake costs only its own setting.
func (f *File) parse(text string) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if mistake := f.parseLine(line, i+1); mistake != "" && len(f.Mistakes) < maxMistakes {
			f.Mistakes = append(f.Mistakes, fmt.Sprintf("line %d: %s", i+1, mistake))
		}
	}
}

// parseLine quotes no value in a mistake, since one may be a secret.
func (f *File) parseLine(line string, number int) (mistake string) {
	if line[0] == '[' {
		return "this file has no sections: remove the line"
	}
	name := line[:strings.IndexAny(line+" ", "=: \t")]
	name = strings.Trim(name, `"'`)
	i := slices.IndexFunc(keys, func(k key) bool { return k.name == name })
	if i < 0 {
		return unknownKey(name, line)
	}
	var values map[string]any
	if toml.Unmarshal([]byte(line), &values) != nil {
		return fmt.Sprintf("write it like %s = %s, with text in straight quotes", name, asTOML(keys[i].defaultValue))
	}
	if values[name] == nil || !keys[i].set(&f.Choices, values[name]) {
		return fmt.Sprintf("%s must be %s", name, keys[i].rule)
	}
	earlier, isRepeated := f.given[name]
	f.given[name] = given{number, values[name]}
	if isRepeated {
		return fmt.Sprintf("%s is also set on line %d: remove one of the two", name, earlier.line)
	}
	return ""
}

func unknownKey(name, line string) string {
	if !strings.ContainsAny(line, "=:") {
		return "it must be a setting such as volume = 50, or a comment that starts with #"
	}
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	return fmt.Sprintf("%q is not a setting: use one of %s", ring.Shorten(name, 30), strings.Join(names, ", "))
}

// asTOML is a value as the file would have it.
func asTOML(value any) string {
	if text, ok := value.(string); ok {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprint(value)
}
