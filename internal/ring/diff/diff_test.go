package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

// sketch writes each line with its number, its sign and its changed words in brackets.
func sketch(d diff.Diff) string {
	var lines []string
	for _, l := range d.Lines() {
		text := l.Text
		for _, r := range slices.Backward(l.Changed()) {
			text = text[:r.From] + "⟨" + text[r.From:r.To] + "⟩" + text[r.To:]
		}
		lines = append(lines, strings.TrimPrefix(fmt.Sprint(l.Number), "0")+l.Sign()+text)
	}
	return strings.Join(lines, "|")
}

func TestWhatADiffShows(t *testing.T) {
	file := "a\nb\nc\nd\ne\nlimit: 20,\nf\ng\nh\ni\n"
	for want, d := range map[string]diff.Diff{
		"2 unchanged lines|3 c|4 d|5 e|6-limit: ⟨20⟩,|6+limit: ⟨25⟩,|7 f|8 g|9 h|1 unchanged line": diff.Files(file, strings.Replace(file, "20", "25", 1)),

		"1+a|2+b":                             diff.Files("", "a\nb\n"),
		"10 unchanged lines":                  diff.Files(file, file),
		`1-a|1+a|\ No newline at end of file`: diff.Files("a\n", "a"),
		"-x = ⟨1⟩|+x = ⟨2⟩":                   diff.Excerpts("x = 1", "x = 2"),
		" a|-":                                diff.Excerpts("a\n", "a"),
		"-gone":                               diff.Excerpts("gone\n", ""),
		"-one thing|+quite another":           diff.Excerpts("one thing", "quite another"),
		"-f(⟨a⟩)|+// new|+f(⟨b⟩)":             diff.Excerpts("f(a)", "// new\nf(b)"),
		"-构建⟨失败⟩|+构建⟨成功⟩":                     diff.Excerpts("构建失败", "构建成功"),
		"-⟨--⟩ abc|+⟨++⟩ abc| @@ -1 +1 @@":    diff.Excerpts("-- abc\n@@ -1 +1 @@", "++ abc\n@@ -1 +1 @@"),

		"--- a/x|+++ b/x|@@ -7,2 +9,2 @@ f()|9 a|8-b|10+c": diff.Patch("--- a/x\n+++ b/x\n@@ -7,2 +9,2 @@ f()\n a\n-b\n+c"),
		"*** Add File: x|+a| loose":                        diff.Patch("*** Add File: x\n+a\nloose"),
	} {
		if got := sketch(d); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// Whoever has the old file can make the new one from what is shown, so no change is hidden.
func TestTheLinesShownTurnTheOldTextIntoTheNew(t *testing.T) {
	line := rapid.OneOf(rapid.SampledFrom([]string{"", "}", "-- a", "++ a", "@@ -1 +1 @@", `\ a`, "a\r", "diff -"}), rapid.StringMatching(`[a-c é]{1,4}`))
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.SliceOfN(line, 0, 60).Draw(t, "before")
		after := slices.Clone(before)
		for range rapid.IntRange(0, 4).Draw(t, "edits") {
			from := rapid.IntRange(0, len(after)).Draw(t, "from")
			to := rapid.IntRange(from, min(from+3, len(after))).Draw(t, "to")
			after = slices.Replace(after, from, to, rapid.SliceOfN(line, 0, 3).Draw(t, "new")...)
		}
		file := func(lines []string) string { return strings.Join(append(slices.Clone(lines), ""), "\n") }
		var made []string
		used := 0
		for _, l := range diff.Files(file(before), file(after)).Lines() {
			number := len(made) + 1
			switch l.Kind {
			case diff.Note:
				var n int
				if _, err := fmt.Sscanf(l.Text, "%d unchanged", &n); err != nil {
					t.Fatalf("%q is taken for a note", l.Text)
				}
				made = append(made, before[used:used+n]...)
				used += n
				continue
			case diff.Removed:
				number = used + 1
			default:
				made = append(made, l.Text)
			}
			if l.Number != number || l.Kind != diff.Added && before[used] != l.Text {
				t.Fatalf("%+v is shown for line %d", l, number)
			}
			if l.Kind != diff.Added {
				used++
			}
		}
		if used != len(before) || !slices.Equal(made, after) {
			t.Fatalf("it makes %q", made)
		}
	})
}

func TestScatteredChangesInALongFileStayApart(t *testing.T) {
	var before, after strings.Builder
	for i := range 5000 {
		fmt.Fprintln(&before, "line", i)
		fmt.Fprintln(&after, "line", i, strings.Repeat("x", i%10/9))
	}
	lines := diff.Files(before.String(), strings.ReplaceAll(after.String(), " \n", "\n")).Lines()
	if added, removed := diff.Count(lines, diff.Added), diff.Count(lines, diff.Removed); added != 500 || removed != 500 {
		t.Errorf("+%d -%d", added, removed)
	}
}

func FuzzPatch(f *testing.F) {
	f.Add("--- a\n+++ b\n@@ -1,2 +1,2 @@\n a\n-b é\n\\ No newline\n+b e\u0301\xff\n\nloose")
	f.Fuzz(func(t *testing.T, patch string) {
		written := strings.Split(patch, "\n")
		for i, l := range diff.Patch(patch).Lines() {
			if written[i] != l.Sign()+l.Text && (l.Kind != diff.Same || written[i] != l.Text) {
				t.Fatalf("%q is shown as %+v", written[i], l)
			}
			end := 0
			for _, r := range l.Changed() {
				if r.From < end || r.To <= r.From || r.To > len(l.Text) {
					t.Fatalf("%q has the changes %v", l.Text, l.Changed())
				}
				end = r.To
			}
		}
	})
}
