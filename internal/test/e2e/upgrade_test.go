//go:build linux && desktop

package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// A release names a folder of testdata, whose samples were written by the programs
// of that commit. They stand for users' files, so never bring them up to date.
type release struct {
	commit string
	made   time.Time // the hour in which they were
}

var (
	firstRelease  = release{"771583e", time.Date(2027, 1, 2, 17, 0, 0, 0, time.UTC)}
	secondRelease = release{"f7532a7", time.Date(2027, 1, 4, 18, 0, 0, 0, time.UTC)}
	// recently is when the samples are taken to have been made, since old rings expire.
	recently = time.Now().Add(-2 * time.Hour).Truncate(time.Hour)
)

// sample returns one as if this desk had made it.
func (r release) sample(d *desk.Desk, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", r.commit, name))
	desk.Must(d.T, err)
	text := regexp.MustCompile(`2027-?\d\d-?\d\dT\d\d`).ReplaceAllStringFunc(string(data), func(hour string) string {
		layout := "20060102T15"
		if strings.Contains(hour, "-") {
			layout = "2006-01-02T15"
		}
		at, err := time.Parse(layout, hour)
		desk.Must(d.T, err)
		return at.Add(recently.Sub(r.made)).Format(layout)
	})
	return strings.NewReplacer(
		"/home/me/.local/bin", d.Bin, "/home/me", d.Home,
		`"x11":":0"`, fmt.Sprintf(`"x11":%q`, d.Getenv("DISPLAY")),
	).Replace(text)
}

// unpack writes an archive's files under the desk's root.
func unpack(d *desk.Desk, archive string) {
	archive = regexp.MustCompile(`\{home/\S+\}`).ReplaceAllStringFunc(archive, func(config string) string {
		sum := sha256.Sum256([]byte(filepath.Join(d.Root, strings.Trim(config, "{}"))))
		return fmt.Sprintf("%x", sum[:4])
	})
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path, isEncoded := strings.CutSuffix(filepath.Join(d.Root, file.Name), ".base64")
		if isEncoded {
			var err error
			file.Data, err = base64.StdEncoding.AppendDecode(nil, file.Data)
			desk.Must(d.T, err)
		}
		desk.Must(d.T, os.MkdirAll(filepath.Dir(path), 0o700))
		desk.Must(d.T, os.WriteFile(path, file.Data, 0o600))
	}
}

// homeFiles returns the content of each file in the home folder, with the backups apart.
func homeFiles(d *desk.Desk) (files, backups map[string]string) {
	files = map[string]string{}
	backups = map[string]string{}
	desk.Must(d.T, filepath.WalkDir(d.Home, func(path string, entry fs.DirEntry, err error) error {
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
	for r, c := range map[release]struct {
		listed []string
		id     string
		shown  []string
	}{
		firstRelease:  {[]string{"Postgres", "v16, café ☕", "部署吗？ 🚀", "timeout", "Allow Bash?"}, "480d4473", []string{"Déployer ce soir ?", "Unsent draft:\n  plutôt demain\n  明天"}},
		secondRelease: {[]string{"neither, café ☕", "staging", "Allow Write?"}, "f89459bb", []string{"from a terminal", "Unsent draft:\n  plutôt demain"}},
	} {
		d := desk.Headless(t)
		unpack(d, r.sample(d, "rings.txtar"))
		if got, want := d.Run("ring-mcp", "history", "--json"), r.sample(d, "history.json"); !sameJSON(t, got, want) {
			t.Errorf("%s: got %s\nwant %s", r.commit, got, want)
		}
		mustContain(t, d.Run("ring-mcp", "history"), c.listed...)
		mustContain(t, d.Run("ring-mcp", "history", "show", c.id), c.shown...)
	}
}

func TestTheReleasedSettingsAndStateApply(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	unpack(d, secondRelease.sample(d, "rings.txtar"))
	desk.Must(t, os.RemoveAll(d.Spool))
	mustContain(t, strings.Join(strings.Fields(d.Run("ring-mcp", "config")), " "),
		"volume 40 line 2", `quiet_hours "22:00-08:00" line 3`, `theme "dark" line 4`, "text_size 100 line 5",
		`shortcut "Super+Shift+J" line 6`, `timeout "off" line 7`, `phone_delay "5m" line 8`, "The bell is muted for 6 d")
	openTabs(d, titled("a"))
	if frame := frameOf(d, d.Window()); frame.Min != image.Pt(283, 174) || frame.Dx() != 550 {
		t.Errorf("it was left at (283,174) with its text at 110%%, and opened at %v", frame)
	}
}

func TestTheReleasedLongRingsKeepTheirTextsDraftsAndFiles(t *testing.T) {
	t.Parallel()
	const (
		answered    = "2db5a1ff-7262-430a-99a2-11142675eb09"
		withDraft   = "c0916540-dff7-4d82-a00a-07b2165c90cb"
		withDetails = "6815dbc2-09eb-4635-88f3-e12381bbc0ce"
	)
	d := desk.New(t)
	unpack(d, secondRelease.sample(d, "rings.txtar"))
	if got := d.Run("ring-mcp", "ask", "--collect", answered); got != "staging" {
		t.Errorf("the answer that was waiting is %q", got)
	}

	ask := d.Start(d.Command("ring-mcp", "ask", "--json", "--collect", withDraft))
	mustContain(t, d.Run("ring-mcp", "list", "--json"),
		`"# 2 packages"`, "build.log", "About Which extras?", "Each costs 5", "Edit limits.go", `-limit: 20\n+limit: 25`)
	d.Run("ring-mcp", "answer", withDetails, "--option", "Metrics")
	d.Run("ring-mcp", "answer", "edit", "--option", "Deny")
	if got := d.Run("ring-mcp", "ask", "--collect", withDetails); got != "Metrics" {
		t.Errorf("the answer from the terminal is %q", got)
	}
	d.Run("ring-mcp", "show")
	d.AwaitReady(1)
	d.Key("Return")
	picture := d.Home + "/.cache/ring-mcp/pasted/tmdowc6r-Pasted-image.png"
	if answer := answerOf(d, ask); answer.Text != "rerun à midi\nAttached picture (24x16): "+picture || !slices.Contains(pastedFiles(d), picture) {
		t.Errorf("the draft became %+v, and the pasted files are %q", answer, pastedFiles(d))
	}
}

func TestTheReleasedSpoolKeepsItsTabsDraftsAndAnswers(t *testing.T) {
	t.Parallel()
	const (
		answered  = "0a86d97f-c486-4547-990b-d2624aa5a582"
		withDraft = "c1f94a45-36de-4470-bcaa-c66db66d55f6"
		untouched = "1c702ea7-6fa1-453e-8f6d-517ea6f625df"
	)
	d := desk.New(t)
	unpack(d, firstRelease.sample(d, "rings.txtar"))
	if got := d.Run("ring-mcp", "ask", "--collect", answered); got != "staging" {
		t.Errorf("the answer that was waiting is %q", got)
	}

	call := d.Client().Tool("ring_wait", desk.Args{"id": withDraft})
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
	for _, c := range []struct {
		release
		upgrade bool
	}{{firstRelease, false}, {firstRelease, true}, {secondRelease, false}, {secondRelease, true}} {
		t.Run(fmt.Sprint(c.commit, ",upgrade=", c.upgrade), func(t *testing.T) {
			d := desk.Headless(t)
			d.Setenv("PATH=" + d.Bin) // no client of this machine is found
			want, _ := homeFiles(d)
			unpack(d, c.sample(d, "setup.txtar"))
			_, oldBackups := homeFiles(d)
			for path, content := range oldBackups {
				config, _, _ := strings.Cut(path, ".bak-")
				want[config] = content
			}
			if c.upgrade {
				upgradeReleasedSetup(d, c.release)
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
func upgradeReleasedSetup(d *desk.Desk, from release) {
	doctor := func() string {
		report, _ := d.Command("ring-mcp", "doctor").Output() // it fails for the missing desktop
		for _, client := range []string{"Claude Code", "Gemini CLI", "Cursor", "VS Code", "Claude Desktop", "Zed"} {
			mustContain(d.T, string(report), "ok    "+client)
		}
		return string(report)
	}
	if from == firstRelease {
		mustContain(d.T, doctor(), "its entry lacks omit_tools_from", "run `ring-mcp setup --client codex`", "`ring-mcp setup --hooks` would change")
	} else {
		mustContain(d.T, doctor(), "ok    Codex", "ok    Copilot CLI", "ok    OpenCode")
	}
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
	desk.Must(t, json.Unmarshal([]byte(a), &valueA))
	desk.Must(t, json.Unmarshal([]byte(b), &valueB))
	return reflect.DeepEqual(valueA, valueB)
}
