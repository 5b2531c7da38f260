package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// started returns the desk's processes but for its fixtures. Chromium's
// overwrite their environment, so they are found through their parents.
func (r *rig) started() []int {
	pids := append(r.Processes(""), os.Getpid())
	for i := 0; i < len(pids); i++ {
		for _, children := range readProc(pids[i], "task/*/children") {
			for field := range strings.FieldsSeq(children) {
				if child, _ := strconv.Atoi(field); !slices.Contains(pids, child) {
					pids = append(pids, child)
				}
			}
		}
	}
	return slices.DeleteFunc(pids, func(pid int) bool { return pid == os.Getpid() || slices.Contains(r.fixtures, pid) })
}

// isRunning is false for a zombie too, which has no memory.
func isRunning(pid int) bool { return strings.Join(readProc(pid, "smaps_rollup"), "") != "" }

// memory is the proportional set size of all that was started, in MB.
func (r *rig) memory() float64 {
	return r.sum("smaps_rollup", "\nPss:") / 1024
}

// ownMemory leaves out the pages of programs and other files, which the system can drop.
func (r *rig) ownMemory() float64 {
	return r.sum("smaps_rollup", "\nPss_Anon:") / 1024
}

// processorTime is how long all that was started has run.
func (r *rig) processorTime() time.Duration {
	return time.Duration(r.sum("task/*/schedstat", ""))
}

// sum adds up the number that follows label in those files of each process.
func (r *rig) sum(pattern, label string) (total float64) {
	for _, pid := range r.started() {
		for _, content := range readProc(pid, pattern) {
			var number float64
			_, after, _ := strings.Cut(content, label)
			_, _ = fmt.Sscan(after, &number) // a process that has just ended counts for nothing
			total += number
		}
	}
	if total == 0 {
		r.T.Fatalf("no process has a figure in /proc/PID/%s", pattern)
	}
	return total
}

func readProc(pid int, pattern string) (contents []string) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", pid, pattern))
	for _, path := range paths {
		if content, err := os.ReadFile(path); err == nil {
			contents = append(contents, string(content))
		}
	}
	return contents
}
