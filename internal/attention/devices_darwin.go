package attention

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const devicePattern = "/dev/ttys[0-9][0-9][0-9]"

// accessTime is zero for another user's terminal.
func accessTime(path string) time.Time {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || int(stat.Uid) != os.Geteuid() {
		return time.Time{}
	}
	return time.Unix(stat.Atim.Unix())
}
