//go:build unix

package console

import "os"

// EnableEscapes has nothing to do where terminals always obey escape sequences.
func EnableEscapes(*os.File) (restore func()) { return func() {} }
