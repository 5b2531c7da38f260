//go:build linux

package desk

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Repo returns the root of the checkout.
func Repo(t testing.TB) string {
	t.Helper()
	repo, err := findRepo()
	Must(t, err)
	return repo
}

var findRepo = sync.OnceValues(func() (string, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(goMod))), err
})

// cache holds the built programs and Mesa's shaders. scripts/test.sh names a
// folder that lasts; else Main makes one.
var cache = os.Getenv("RING_TEST_CACHE")

// Main is the TestMain of a package whose tests build the programs.
func Main(m *testing.M) {
	if cache == "" {
		var err error
		if cache, err = os.MkdirTemp("", "ring-programs-"); err != nil {
			panic(err)
		}
		defer os.RemoveAll(cache)
		_ = os.Chmod(cache, 0o755) // some tests run the programs as another user
	}
	m.Run()
}

// Binaries builds the programs and returns their folder.
func Binaries(t testing.TB) string {
	t.Helper()
	return Build(t, "./cmd/...")
}

var builds sync.Map

// Build compiles commands of this module, once per test run and with the race
// detector if the tests have it. It returns their folder.
func Build(t testing.TB, pattern string) string {
	t.Helper()
	if cache == "" {
		t.Fatal("this package's TestMain must call desk.Main")
	}
	repo := Repo(t)
	once, _ := builds.LoadOrStore(pattern, sync.OnceValues(func() (string, error) { return build(repo, pattern) }))
	dir, err := once.(func() (string, error))()
	Must(t, err)
	return dir
}

func build(repo, pattern string) (string, error) {
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	dir := filepath.Join(cache, fmt.Sprint("test-", strings.Trim(filepath.Base(pattern), "."), "race-", race))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	// Several packages' tests build into this folder at once.
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	const noPublicServer = "-ldflags=-X main.defaultServer=" // so that no test can reach it
	cmd := exec.Command("go", "build", fmt.Sprint("-race=", race), noPublicServer, "-o", dir+"/", pattern)
	cmd.Dir = repo
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pattern, err, out)
	}
	return dir, nil
}
