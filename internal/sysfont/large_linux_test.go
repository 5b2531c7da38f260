package sysfont

import (
	"image"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/sysfont/fonttest"
)

func TestOneEmojiFromAHugeFontTakesLittleMemory(t *testing.T) {
	// The system's fonts are listed once per process, so the test runs in a new one.
	if os.Getenv("RING_TEST_FONT") == "" {
		home := t.TempDir()
		if err := os.Mkdir(home+"/fonts", 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(home+"/fonts/emoji.ttc", fonttest.LikeApples(190<<20), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command(os.Args[0], "-test.run="+t.Name())
		cmd.Env = []string{"RING_TEST_FONT=1", "HOME=" + home, "XDG_DATA_HOME=" + home}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v:\n%s", err, out)
		}
		return
	}
	var finder Finder
	finder.Find(Wish{Rune: 'α'}) // this lists the fonts

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	found := finder.Find(Wish{Rune: fonttest.Emoji, Emoji: true})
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
