package ask

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestOfAgreesWithGit(t *testing.T) {
	root := t.TempDir()
	repo, tree := filepath.Join(root, "repo"), filepath.Join(root, "a tree")
	git := func(dir string, args ...string) string {
		t.Helper()
		cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
		cmd.Env = []string{"HOME=" + root, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_SEQUENCE_EDITOR=echo break >"}
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("git %q: %v\n%s", args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	expect := func(when, dir, want string) {
		t.Helper()
		if got := gitBranch(dir); got != want {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
	git(root, "init", "-b", "main", repo)
	expect("before a commit", repo, "main")
	git(repo, "commit", "--allow-empty", "-m", "first")
	git(repo, "worktree", "add", "-b", "fix/größe", tree)
	expect("in a worktree", filepath.Join(tree, "src", "api"), "fix/größe")
	expect("beside it", repo, "main")

	if err := os.WriteFile(filepath.Join(tree, ".git"), []byte("gitdir: ../repo/.git/worktrees/a-tree\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	expect("with a relative path", tree, "fix/größe")

	git(repo, "rebase", "-i", "HEAD")
	expect("in a rebase", repo, "main")
	git(repo, "rebase", "--abort")
	git(repo, "checkout", "--detach")
	expect("detached", repo, git(repo, "rev-parse", "--short=7", "HEAD"))
}

func TestAHeadThatNamesNoBranchShowsNothing(t *testing.T) {
	for _, head := range []string{"", "ref: refs/heads/.invalid\n", strings.Repeat("a secret ", 1000), "abc"} {
		dir := t.TempDir()
		if err := os.Mkdir(dir+"/.git", 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(dir+"/.git/HEAD", []byte(head), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := gitBranch(dir); got != "" {
			t.Errorf("%.30q gives %q", head, got)
		}
	}
}
