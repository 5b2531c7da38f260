package sysfont

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/go-text/typesetting/fontscan"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

const (
	// renewalAge is how long a newly installed font may wait to replace one that works.
	renewalAge = 24 * time.Hour
	// renewalDelay lets the window be drawn first.
	renewalDelay = time.Second
)

// remembered holds the font that the index chose for each kind of character.
// Reading the index takes as long as opening a window.
type remembered struct {
	Since   time.Time
	Choices map[string]choice

	file string
}

type choice struct {
	For  Character
	Font fontscan.Location
}

func rememberNothing(file string) *remembered {
	return &remembered{Since: time.Now(), Choices: map[string]choice{}, file: file}
}

// readRemembered returns old choices too, and has them renewed for the next process.
func readRemembered(file string) *remembered {
	r := &remembered{file: file}
	data, _ := os.ReadFile(file)
	if json.Unmarshal(data, r) != nil || r.Choices == nil {
		return rememberNothing(file)
	}
	if time.Since(r.Since).Abs() > renewalAge {
		old := maps.Clone(r.Choices)
		time.AfterFunc(renewalDelay, func() { renew(file, old) })
	}
	return r
}

func renew(file string, old map[string]choice) {
	var finder Finder
	finder.start(rememberNothing(file))
	for _, c := range old {
		finder.Find(c.For)
	}
	finder.remembered.save() // even if no font was found
}

// save ignores a failure, which only costs the next window time.
func (r *remembered) save() {
	data, err := json.Marshal(r)
	if r.file != "" && err == nil && os.MkdirAll(filepath.Dir(r.file), 0o700) == nil {
		_ = atomicfile.Write(r.file, data)
	}
}
