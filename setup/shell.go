package setup

import (
	"os"
	"runtime"
	"strings"
)

// invocation is how the user can run command from a shell.
func invocation(command string) string {
	inNpx := os.Getenv("npm_command") == "exec" // whose PATH lasts only while it runs
	if onPath(programName) && !inNpx {
		return programName
	}
	return shellWord(command)
}

// shellWord quotes a program's path for a POSIX shell, or on Windows for PowerShell.
func shellWord(command string) string {
	if runtime.GOOS == "windows" {
		return powerShellWord(command)
	}
	if isPlainWord(command) && !strings.ContainsAny(command, "\\\n") {
		return command
	}
	return "'" + strings.ReplaceAll(command, "'", `'\''`) + "'"
}

// powerShellWord puts & before a quoted path, which would otherwise be only a string.
func powerShellWord(command string) string {
	if isPlainWord(command) && !strings.ContainsAny(command, ",%^‘’") {
		return command // which cmd takes too
	}
	return "& '" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’").Replace(command) + "'"
}

// isPlainWord reports whether a shell takes word as it is, with no quotes.
func isPlainWord(word string) bool { return !strings.ContainsAny(word, " \t'\"`$&|;<>()[]{}*?!#") }
