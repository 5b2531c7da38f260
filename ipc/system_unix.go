//go:build unix

package ipc

import (
	"io/fs"
	"os"
	"syscall"
)

func isOurs(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

func isShared(info fs.FileInfo) bool { return info.Mode().Perm()&0o077 != 0 }
