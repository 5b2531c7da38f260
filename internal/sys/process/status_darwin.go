package process

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const startUnit = time.Microsecond

// Status reports false if the process has ended.
func (id ID) Status() (Status, bool) {
	const zombie, noDevice = 5, -1
	info, err := unix.SysctlKinfoProc("kern.proc.pid", int(id))
	if err != nil || info.Proc.P_stat == zombie {
		return Status{}, false
	}
	status := Status{
		ID: id, Parent: ID(info.Eproc.Ppid), Started: uint64(info.Proc.P_starttime.Nano() / 1000),
		Name: strings.ToLower(unix.ByteSliceToString(info.Proc.P_comm[:])),
	}
	if info.Eproc.Tdev != noDevice {
		status.TTY = fmt.Sprintf("/dev/ttys%03d", unix.Minor(uint64(info.Eproc.Tdev)))
	}
	return status, true
}

// launch reads how a process of this user was started.
func (id ID) launch() (executable string, args, environ []string) {
	data, err := unix.SysctlRaw("kern.procargs2", int(id))
	if err != nil || len(data) < 4 || id.IsConfined() {
		return "", nil, nil
	}
	// The argument count comes first, then the program's path, padding, the
	// arguments and the environment.
	executable, rest, _ := strings.Cut(string(data[4:]), "\x00")
	fields := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	count := min(int(binary.NativeEndian.Uint32(data)), len(fields))
	return executable, fields[:count], fields[count:]
}

// Environ returns the variables that it was started with, if it is this user's.
func (id ID) Environ() []string {
	_, _, environ := id.launch()
	return environ
}

// Executable is the path that its program had when it started.
func (id ID) Executable() string {
	path, _, _ := id.launch()
	return path
}

// IsConfined reports whether it is another user's. Only a private call would tell of a sandbox.
func (id ID) IsConfined() bool {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", int(id))
	return err != nil || int(info.Eproc.Ucred.Uid) != os.Geteuid()
}

// Sockets lists the names of the Unix sockets that it has bound.
func (id ID) Sockets() (names []string) {
	// Each name is a line that starts with n. That of a socket's other end is an arrow and an address.
	out, _ := exec.Command("/usr/sbin/lsof", "-b", "-w", "-a", "-U", "-p", fmt.Sprint(id), "-Fn").Output()
	for line := range strings.Lines(string(out)) {
		if strings.HasPrefix(line, "n/") {
			names = append(names, strings.TrimSuffix(line[1:], "\n"))
		}
	}
	return names
}

// All lists this user's processes.
func All() (all []ID) {
	infos, _ := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Geteuid())
	for _, info := range infos {
		all = append(all, ID(info.Proc.P_pid))
	}
	return all
}
