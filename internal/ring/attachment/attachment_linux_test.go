package attachment

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func smallPNG(t *testing.T) string {
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 2))))
	return file.String()
}

func TestWhatIsRefusedIsNamedAndNotQuoted(t *testing.T) {
	dir := folder(t, map[string]string{
		"fine.txt": "SECRET", "large.log": "SECRET", "bomb.gif": "GIF89a\xFF\xFF\xFF\xFF\x00\x00\x00SECRET", "cut.png": "\x89PNG\r\n\x1A\nSECRET",
	})
	must(t, os.Truncate(dir+"/large.log", ring.MaxFileBytes+1))
	must(t, syscall.Mkfifo(dir+"/pipe", 0o600))
	must(t, os.Symlink(`\\host\share`, dir+"/share"))
	must(t, os.Symlink("share", dir+"/further"))
	must(t, os.Symlink("loop", dir+"/loop"))
	for path, why := range map[string]string{
		"missing.png": "no file at " + dir + "/missing.png", "large.log": "20 MB", "bomb.gif": "50 megapixels", "cut.png": "damaged",
		"pipe": "pipe", ".": "folder", "fine.txt/below": "cannot be read", "": "empty", "loop": "symlinks",
		`\\host\x.png`: "network", "//host/x.png": "network", `\/host/x.png`: "network", `\\?\UNC\host\x.png`: "network", `\??\UNC\host\x.png`: "network",
		"file://host/x.png": "network", "file:////host/x.png": "network", "https://host.invalid/x.png": "network", "further/x.png": "network",
	} {
		err := Add(new(ring.Request), dir, []string{"fine.txt", path})
		if err == nil || !strings.Contains(err.Error(), `"`+path+`"`) || !strings.Contains(err.Error(), why) ||
			strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%s: got %v, want %q", path, err, why)
		}
	}
	if err := Add(new(ring.Request), dir, slices.Repeat([]string{"fine.txt"}, 9)); err == nil || !strings.Contains(err.Error(), "up to 8") {
		t.Errorf("nine files: %v", err)
	}
}

func TestTextAsUsersSaveIt(t *testing.T) {
	for content, want := range map[string]string{
		"plain\r\n": "plain\r\n", "\xEF\xBB\xBFmarked": "marked", "\xFF\xFEh\x00i\x00": "hi", "caf\xE9 au lait": "caf? au lait",
		"%PDF\x00\x01": "", "\xF1\xF2\xF3\xF4a": "", "": "",
	} {
		var r ring.Request
		must(t, Add(&r, folder(t, map[string]string{"f": content}), []string{"f"}))
		if a := r.Attachments[0]; string(a.Content) != want || a.Copied != int64(len(want)) || a.Size != int64(len(content)) {
			t.Errorf("%q: got %+v", content, a)
		}
	}
}

func TestALongTextKeepsBothEndsAndSaysSo(t *testing.T) {
	for _, middle := range []string{"a line\n", "語"} {
		text := excerpt([]byte("first" + strings.Repeat(middle, ring.MaxExcerpt) + "last"))
		if len(text) > ring.MaxExcerpt || !utf8.Valid(text) || !bytes.HasPrefix(text, []byte("first")) || !bytes.HasSuffix(text, []byte("last")) ||
			!bytes.Contains(text, []byte("B of this file left out")) {
			t.Errorf("%q: got %d bytes", middle, len(text))
		}
	}
}

func TestTheAskerAndTheWindowAgreeOnAnImagesAddress(t *testing.T) {
	dir := folder(t, map[string]string{"a.png": smallPNG(t), "my shot (1).png": smallPNG(t), "b(2).png": smallPNG(t), "notes.txt": "text"})
	t.Setenv("HOME", dir)
	for message, want := range map[string]int{
		"![a](a.png) ![again](a.png)": 1, `![*a*]( ./a.png "title")`: 1, "![](<my shot (1).png>)": 1, "![](my%20shot%20(1).png)![](b(2).png)": 2,
		"![](file://" + dir + "/a.png) ![](~/a.png) ![](" + dir + "/a.png)": 3, "| h |\n|---|\n| ![](a.png) |": 1, "[![a](a.png)](https://host.invalid)": 1,
		"[a](a.png) ![](notes.txt) ![](gone.png) ![](https://host.invalid/a.png) ![](//host/a.png) ![](": 0,
	} {
		r := ring.Request{Question: ring.Question{Title: "T", Message: message}}
		must(t, Add(&r, dir, nil))
		must(t, r.Validate())
		if len(r.Attachments) != want || len(r.Attached()) > 0 {
			t.Errorf("%s: got %v", message, r.Attachments)
		}
		block := markdown.Parse(message)[0]
		spans := slices.Concat(append(slices.Concat(block.Rows...), block.Text)...)
		for _, a := range r.Attachments {
			if !slices.ContainsFunc(spans, func(s markdown.Span) bool { return s.Image == a.Address }) {
				t.Errorf("%s: the window would not find %q in %+v", message, a.Address, spans)
			}
		}
		for _, literal := range []ring.Request{{Question: r.Question, Permission: true}, {Question: r.Question, Verbatim: true}} {
			if must(t, Add(&literal, dir, nil)); len(literal.Attachments) > 0 {
				t.Errorf("%s: a picture was read for a text that is shown as it is", message)
			}
		}
	}
}
