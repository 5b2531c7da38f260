package session

import (
	"os"
	"strings"
)

// readMarks adds to a record what Ring stored before there was one, when each fact
// was a file. It returns their names, so that they go once the record is written.
func (s Session) readMarks(r *Record) (names []string) {
	entries, _ := os.ReadDir(s.Dir) // no folder, no marks
	for _, entry := range entries {
		name := entry.Name()
		info, err := entry.Info()
		if err != nil || strings.HasPrefix(name, ".") || name == recordFile || name == lockFile {
			continue
		}
		names = append(names, name)
		content, _ := os.ReadFile(s.path(name))
		parts := strings.Split(name, ".")
		if id, ok := strings.CutPrefix(name, "left-open-"); ok {
			r.remember(id, string(content))
		} else if id, ok := strings.CutPrefix(parts[0], "with-prompt-"); ok && len(parts) == 2 {
			r.Rings = append(r.Rings, OpenRing{id, string(content), info.ModTime(), parts[1]})
		} else if len(parts) == 3 && strings.HasPrefix(parts[2], "allowed-") {
			r.Notes = append(r.Notes, Note{parts[0], parts[1], string(content)})
		}
		switch name {
		case "typed":
			r.Typed = info.ModTime()
		case "woken":
			r.Woken = info.ModTime()
		case "stops":
			r.Stops = len(content)
		case "notice":
			r.Notice = string(content)
		case "asked":
			r.Asked = content
		}
	}
	return names
}
