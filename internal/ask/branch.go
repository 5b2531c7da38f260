package ask

import (
	"io"
	"os"
	"path/filepath"
	"strings"
)

// This file reads a folder's git branch from the repository's files. It
// starts no git, which would delay a ring and obey the repository's settings.

const (
	// maxLine is room for any path.
	maxLine = 4096
	shortID = 7
	// reftableBranch is what HEAD names in a repository that keeps its refs in a reftable.
	reftableBranch = ".invalid"
)

// gitBranch returns the branch that is checked out in dir, the one being rebased, or
// else the start of the commit's id. It is empty outside a repository.
func gitBranch(dir string) string {
	gitDir := findGitDir(dir)
	if gitDir == "" {
		return ""
	}
	head := firstLine(filepath.Join(gitDir, "HEAD"))
	if name, ok := strings.CutPrefix(head, "ref: refs/heads/"); ok && name != reftableBranch {
		return name
	}
	if len(head) < 40 || strings.Trim(head, "0123456789abcdef") != "" {
		return ""
	}
	for _, rebase := range []string{"rebase-merge", "rebase-apply"} {
		if name, ok := strings.CutPrefix(firstLine(filepath.Join(gitDir, rebase, "head-name")), "refs/heads/"); ok {
			return name
		}
	}
	return head[:shortID]
}

// findGitDir returns the folder that holds HEAD. In a worktree or a submodule, .git is a file that names it.
func findGitDir(dir string) string {
	for ; filepath.IsAbs(dir); dir = filepath.Dir(dir) {
		dotGit := filepath.Join(dir, ".git")
		if info, err := os.Stat(dotGit); err == nil && info.IsDir() {
			return dotGit
		}
		if target, ok := strings.CutPrefix(firstLine(dotGit), "gitdir: "); ok && filepath.IsAbs(target) {
			return target
		} else if ok {
			return filepath.Join(dir, target)
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return ""
}

// firstLine is empty for all but a regular file: opening a named pipe would hang.
func firstLine(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxLine))
	line, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimSpace(line)
}
