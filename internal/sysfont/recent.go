package sysfont

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/go-text/typesetting/fontscan"

	"github.com/ring-mcp/ring-mcp/internal/atomicfile"
)

// recentLife is how long a newly installed font may wait to replace one that works.
const recentLife = 24 * time.Hour

// recent holds the font that the index chose for each kind of character.
// Reading the index takes as long as opening a window.
type recent struct {
	Since time.Time
	Fonts map[string]fontscan.Location

	file string
}

func readRecent(file string) *recent {
	r := &recent{file: file}
	data, _ := os.ReadFile(file)
	if json.Unmarshal(data, r) != nil || r.Fonts == nil || time.Since(r.Since).Abs() > recentLife {
		r.Since = time.Now()
		r.Fonts = map[string]fontscan.Location{}
	}
	return r
}

// add ignores a failure to save, which only costs the next window time.
func (r *recent) add(kind string, font fontscan.Location) {
	r.Fonts[kind] = font
	data, err := json.Marshal(r)
	if r.file != "" && err == nil && os.MkdirAll(filepath.Dir(r.file), 0o700) == nil {
		_ = atomicfile.Write(r.file, data)
	}
}
