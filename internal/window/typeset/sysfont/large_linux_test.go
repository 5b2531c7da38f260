package sysfont

import (
	"image"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/window/typeset/sysfont/fonttest"
)

// ranInNewProcess runs the test again with an emoji font installed, unless this is that run.
// The system's fonts are listed once per process.
func ranInNewProcess(t *testing.T, padding int, env ...string) bool {
	if os.Getenv("RING_TEST_FONT") != "" {
		return false
	}
	home := t.TempDir()
	if err := os.Mkdir(home+"/fonts", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(home+"/fonts/emoji.ttc", fonttest.LikeApples(padding), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(os.Args[0], "-test.run="+t.Name())
	cmd.Env = append(env, "RING_TEST_FONT=1", "HOME="+home, "XDG_DATA_HOME="+home, "TMPDIR="+home)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
	return true
}

func TestFontsAreFoundThoughTheCacheCannotBeWritten(t *testing.T) {
	const cache = "/dev/null/cache"
	if ranInNewProcess(t, 0, "XDG_CACHE_HOME="+cache) {
		return
	}
	finder := Finder{File: cache + "/fonts.json"}
	if finder.Find(Character{Rune: fonttest.Emoji, Emoji: true}) == nil {
		t.Error("no font has the emoji")
	}
}

func TestOneEmojiFromAHugeFontTakesLittleMemory(t *testing.T) {
	if ranInNewProcess(t, 190<<20) {
		return
	}
	var finder Finder
	finder.Find(Character{Rune: 'α'}) // this lists the fonts

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	found := finder.Find(Character{Rune: fonttest.Emoji, Emoji: true})
	id, _ := found.Face.NominalGlyph(fonttest.Emoji)
	picture, ok := found.Picture(id, 30)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("one emoji took %d kB", used>>10)
	}
	if size := found.pictures(id).perEm; size != 52 {
		t.Errorf("the picture of %d pixels was read, want 52", size)
	}
	if !ok || picture.Rect != image.Rect(0, -30, 30, 0) {
		t.Errorf("at 30 pixels it is drawn as %v", picture)
	}
}
