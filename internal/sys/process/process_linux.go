package process

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func (id ID) path(name string) string { return fmt.Sprint("/proc/", id, "/", name) }

// Args returns the command line, the program's name first.
func (id ID) Args() []string {
	data, err := os.ReadFile(id.path("cmdline"))
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(data), "\x00"), "\x00")
}

// Children lists the processes that it has started and that still run.
func (id ID) Children() (children []ID) {
	threads, _ := filepath.Glob(id.path("task/*/children"))
	for _, thread := range threads {
		list, _ := os.ReadFile(thread)
		for field := range strings.FieldsSeq(string(list)) {
			child, _ := strconv.Atoi(field)
			children = append(children, ID(child))
		}
	}
	return children
}

// LacksTerminal reports whether its input is known to come from elsewhere.
func (id ID) LacksTerminal() bool {
	input, err := os.Readlink(id.path("fd/0"))
	return err == nil && (input == os.DevNull || !strings.HasPrefix(input, "/dev/"))
}

// Terminal is the device that its input comes from, if that is a terminal.
func (id ID) Terminal() string {
	if input, _ := os.Readlink(id.path("fd/0")); strings.HasPrefix(input, "/dev/pts/") || strings.HasPrefix(input, "/dev/tty") {
		return input
	}
	return ""
}
