package process

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const startUnit = 10 * time.Millisecond

// Status reports false if the process has ended.
func (id ID) Status() (Status, bool) {
	// The fields after the name, as proc_pid_stat(5) has them.
	const state, parent, started = 0, 1, 19
	data, _ := os.ReadFile(id.path("stat"))
	line := string(data)
	from, to := strings.IndexByte(line, '('), strings.LastIndexByte(line, ')')
	fields := strings.Fields(line[to+1:])
	if from < 0 || len(fields) <= started || fields[state] == "Z" {
		return Status{}, false
	}
	parentID, _ := strconv.Atoi(fields[parent])
	ticks, _ := strconv.ParseUint(fields[started], 10, 64)
	return Status{ID: id, Parent: ID(parentID), Started: ticks, Name: strings.ToLower(line[from+1 : to])}, true
}

// Environ returns the variables that it was started with, if it is this user's.
func (id ID) Environ() []string {
	data, err := os.ReadFile(id.path("environ"))
	if err != nil || !id.isOurs() {
		return nil
	}
	return strings.Split(string(data), "\x00")
}

func (id ID) isOurs() bool {
	var stat syscall.Stat_t
	return syscall.Stat(id.path(""), &stat) == nil && int(stat.Uid) == os.Geteuid()
}

// Executable is the path that its program had when it started.
func (id ID) Executable() string {
	path, _ := os.Readlink(id.path("exe"))
	return strings.TrimSuffix(path, " (deleted)")
}

// IsConfined reports whether it has fewer rights than this process: it is
// another user's, or in a sandbox that keeps it from gaining privileges.
func (id ID) IsConfined() bool {
	return !id.isOurs() || id.gainsNoPrivileges() && !ID(os.Getpid()).gainsNoPrivileges()
}

// gainsNoPrivileges is what Landlock and seccomp require of a process, and bubblewrap always sets.
func (id ID) gainsNoPrivileges() bool {
	status, _ := os.ReadFile(id.path("status"))
	return strings.Contains(string(status), "\nNoNewPrivs:\t1")
}

// Sockets lists the names of the Unix sockets that it listens on. An abstract one starts with @.
func (id ID) Sockets() (names []string) {
	held := map[string]bool{}
	files, _ := filepath.Glob(id.path("fd/*"))
	for _, file := range files {
		target, _ := os.Readlink(file)
		held[target] = true
	}
	// The columns of proc_net(5).
	const flags, inode, path, listening = 3, 6, 7, "00010000"
	table, _ := os.ReadFile(id.path("net/unix"))
	for line := range strings.Lines(string(table)) {
		fields := strings.Fields(line)
		if len(fields) > path && fields[flags] == listening && held["socket:["+fields[inode]+"]"] {
			_, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "+fields[inode]+" ") // which may have spaces
			names = append(names, name)
		}
	}
	return names
}

// All lists this user's processes.
func All() (all []ID) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil && ID(id).isOurs() {
			all = append(all, ID(id))
		}
	}
	return all
}
