//go:build linux && desktop

package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ring-mcp/ring-mcp/internal/test/testdesk"
)

// The samples in testdata/771583e were written by the programs of that release.
// They stand for users' files, so never bring them up to date.

// releasedSample returns one as if this desk had made it on the day, since old rings expire.
func releasedSample(d *testdesk.Desk, name string, day time.Time) string {
	data, err := os.ReadFile(filepath.Join("testdata", "771583e", name))
	testdesk.Must(d.T, err)
	return strings.NewReplacer(
		"/home/me/.local/bin", d.Bin,
		"2027-01-02T17", day.UTC().Format("2006-01-02T15"),
		"20270102T17", day.UTC().Format("20060102T15"),
	).Replace(string(data))
}

// unpack writes an archive's files under the desk's root.
func unpack(d *testdesk.Desk, archive string) {
	archive = regexp.MustCompile(`\{home/\S+\}`).ReplaceAllStringFunc(archive, func(config string) string {
		sum := sha256.Sum256([]byte(filepath.Join(d.Root, strings.Trim(config, "{}"))))
		return fmt.Sprintf("%x", sum[:4])
	})
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(d.Root, file.Name)
		testdesk.Must(d.T, os.MkdirAll(filepath.Dir(path), 0o700))
		testdesk.Must(d.T, os.WriteFile(path, file.Data, 0o600))
	}
}

// homeFiles returns the content of each file in the home folder, with the backups apart.
func homeFiles(d *testdesk.Desk) (files, backups map[string]string) {
	files = map[string]string{}
	backups = map[string]string{}
	testdesk.Must(d.T, filepath.WalkDir(d.Home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if strings.Contains(path, ".bak-") {
			backups[path] = string(data)
		} else {
			files[path] = string(data)
		}
		return err
	}))
	return files, backups
}

func TestTheReleasedHistoryOpensWhole(t *testing.T) {
	t.Parallel()
	d := testdesk.Headless(t)
	recently := time.Now().Add(-2 * time.Hour)
	unpack(d, releasedSample(d, "rings.txtar", recently))
	want := strings.TrimSpace(releasedSample(d, "history.json", recently))
	got := d.Run("ring-mcp", "history", "--json")
	if !sameJSON(t, got, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
	mustContain(t, d.Run("ring-mcp", "history"), "Postgres", "v16, café ☕", "部署吗？ 🚀", "timeout", "Allow Bash?")
	mustContain(t, d.Run("ring-mcp", "history", "show", "480d4473"), "Déployer ce soir ?", "Unsent draft:\n  plutôt demain\n  明天")
}

func TestTheReleasedSpoolKeepsItsTabsDraftsAndAnswers(t *testing.T) {
	t.Parallel()
	const (
		answered  = "0a86d97f-c486-4547-990b-d2624aa5a582"
		withDraft = "c1f94a45-36de-4470-bcaa-c66db66d55f6"
		untouched = "1c702ea7-6fa1-453e-8f6d-517ea6f625df"
	)
	d := testdesk.New(t)
	unpack(d, releasedSample(d, "rings.txtar", time.Now().Add(-2*time.Hour)))
	if got := d.Run("ring-mcp", "ask", "--collect", answered); got != "staging" {
		t.Errorf("the answer that was waiting is %q", got)
	}

	call := d.Client().Tool("ring_wait", testdesk.Args{"id": withDraft})
	d.AwaitReady(2)
	mustContain(t, d.Run("ring-mcp", "list"), "Which extras?", "Release")
	d.Run("ring-mcp", "answer", untouched, "--option", "No")
	if got := d.Run("ring-mcp", "ask", "--collect", untouched); got != "No" {
		t.Errorf("the answer from the terminal is %q", got)
	}
	d.AwaitReady(1)
	d.Key("Return")
	call.Expect("User answered: Selected: Metrics | Note: but à voir")
}

func TestTheReleasedSetupIsUpgradedAndUninstalled(t *testing.T) {
	t.Parallel()
	for _, upgrade := range []bool{false, true} {
		t.Run(fmt.Sprint("upgrade=", upgrade), func(t *testing.T) {
			d := testdesk.Headless(t)
			d.Setenv("PATH=" + d.Bin) // no client of this machine is found
			want, _ := homeFiles(d)
			unpack(d, releasedSample(d, "setup.txtar", time.Now()))
			_, oldBackups := homeFiles(d)
			for path, content := range oldBackups {
				config, _, _ := strings.Cut(path, ".bak-")
				want[config] = content
			}
			if upgrade {
				upgradeReleasedSetup(d)
			}

			d.Run("ring-mcp", "uninstall")
			got, backups := homeFiles(d)
			if !maps.Equal(got, want) {
				t.Errorf("uninstall left %q\nwant %q", got, want)
			}
			for path, content := range oldBackups {
				if backups[path] != content {
					t.Errorf("the backup %s has changed", path)
				}
			}
		})
	}
}

// upgradeReleasedSetup does what doctor advises, until it has no more advice.
func upgradeReleasedSetup(d *testdesk.Desk) {
	doctor := func() string {
		report, _ := d.Command("ring-mcp", "doctor").Output() // it fails for the missing desktop
		for _, client := range []string{"Claude Code", "Gemini CLI", "Cursor", "VS Code", "Claude Desktop", "Zed"} {
			mustContain(d.T, string(report), "ok    "+client)
		}
		return string(report)
	}
	mustContain(d.T, doctor(), "its entry lacks omit_tools_from", "run `ring-mcp setup --client codex`", "`ring-mcp setup --hooks` would change")
	d.Run("ring-mcp", "setup", "--all", "--claude-md")
	if report := doctor(); strings.Contains(report, "would change") || !strings.Contains(report, "ok    Codex") {
		d.T.Errorf("after setup, doctor says:\n%s", report)
	}
	files, _ := homeFiles(d)
	mustContain(d.T, files[d.Home+"/.codex/config.toml"], "omit_tools_from")
	if n := strings.Count(files[d.Home+"/.claude/settings.json"], `"hook"`); n != 9 {
		d.T.Errorf("Claude Code has %d of Ring's hooks", n)
	}
	if note := files[d.Home+"/.claude/CLAUDE.md"]; strings.Count(note, "## Reaching me") != 1 || !strings.Contains(note, "my own words") {
		d.T.Errorf("the note is not today's, once:\n%s", note)
	}
}

func sameJSON(t *testing.T, a, b string) bool {
	var valueA, valueB any
	testdesk.Must(t, json.Unmarshal([]byte(a), &valueA))
	testdesk.Must(t, json.Unmarshal([]byte(b), &valueB))
	return reflect.DeepEqual(valueA, valueB)
}
