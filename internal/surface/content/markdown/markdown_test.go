package markdown_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
)

// sketch writes blocks on one line each, with styles as tags.
func sketch(blocks []markdown.Block) string {
	var lines []string
	for _, b := range blocks {
		var line strings.Builder
		for _, c := range b.Within {
			switch {
			case c.Quote:
				line.WriteString("│ ")
			case c.First:
				line.WriteString(c.Marker + " ")
			default:
				line.WriteString("  ")
			}
		}
		line.WriteString([]string{"", fmt.Sprintf("H%d:", b.Level), "CODE " + b.Label + ":", "RULE", "TABLE"}[b.Kind] + tagged(b.Text))
		for _, row := range b.Rows {
			line.WriteString("/")
			for _, cell := range row {
				line.WriteString("[" + tagged(cell) + "]")
			}
		}
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

func tagged(text markdown.Text) (out string) {
	for _, span := range text {
		words := span.Text
		for i, on := range []bool{span.Bold, span.Italic, span.Code, span.Struck, span.URL != ""} {
			if on {
				words = fmt.Sprintf("%c⟨%s⟩", "BICSL"[i], words)
			}
		}
		out += words
	}
	return out
}

var formatted = map[string]string{
	"**a** *b* _c_ ***d*** ~~e~~ `f`": "B⟨a⟩ I⟨b⟩ I⟨c⟩ I⟨B⟨d⟩⟩ S⟨e⟩ C⟨f⟩",
	"**Note:** (*see* **.env**).":     "B⟨Note:⟩ (I⟨see⟩ B⟨.env⟩).",
	"**a *b* c** __two words__":       "B⟨a ⟩I⟨B⟨b⟩⟩B⟨ c⟩ B⟨two words⟩",
	"**`x`** and **match *.go**":      "C⟨B⟨x⟩⟩ and B⟨match *.go⟩",
	"这是**重要的。**然后":                    "这是B⟨重要的。⟩然后",
	"one\r\ntwo  \nthree\n\nfour":     "one\ntwo\nthree\nfour",
	"# Big\n### Small\n---":           "H1:Big\nH3:Small\nRULE",
	"- a\n  - b\n\n  c\n* d":          "• a\n  • b\n  c\n• d",
	"3. a\n10. b\n3) c":               "3. a\n10. b\n3) c",
	"**重要(注意)**です":                    "B⟨重要(注意)⟩です",
	"**[필수]**를 **（重要）**API":           "B⟨[필수]⟩를 B⟨（重要）⟩API",
	"- [x] a\n- [ ] **b**\n- [y] c":   "[x] a\n[ ] B⟨b⟩\n• [y] c",
	"1. [ ] a\n\n   [ ] b":            "1. [ ] a\n  [ ] b",
	`Done:\n\nSee C:\new\n- a\n- b`:   "Done:\nSee C:\\new\n• a\n• b",
	"a\\n\\nb `c\\n\\nd`":             "a\nb C⟨c\\n\\nd⟩",
	"- a\n```diff\n+ b\n```":          "• a\nCODE diff:+ b",
	"42.":                             "42. ",
	"- old\n+ new":                    "- old\n+ new",
	"> a\n> > b\n>\n> 1. c":           "│ a\n│ │ b\n│ 1. c",
	"```go\n\t**x** <y>\n\n```":       "CODE go:\t**x** <y>\n",
	"```c":                            "CODE c:",
	"    indented":                    "CODE :indented",
	"|a|b|\n|-|-|\n|`c`|d|e|\n|f":     "TABLE/[a][b]/[C⟨c⟩][d|e]/[f][]",

	"[docs](https://a.example/x)":                "L⟨docs⟩ (L⟨https://a.example/x⟩)",
	"[https://good.example](http://bad.example)": "L⟨https://good.example⟩ (L⟨http://bad.example⟩)",
	"![cat](http://a.example/c.png 'Cat')":       `L⟨cat⟩ (L⟨http://a.example/c.png⟩ "Cat")`,
	"see https://a.example/a_b_c.":               "see L⟨https://a.example/a_b_c⟩.",
	"on http://localhost:3000/app, then":         "on L⟨http://localhost:3000/app⟩, then",
	"<https://a.example>":                        "L⟨https://a.example⟩",
	"safe\u202egnp.exe \x1b[2J `a\u200bb`\r.":    "safe<U+202E>gnp.exe <U+001B>[2J C⟨a<U+200B>b⟩<U+000D>.",
}

func TestFormatting(t *testing.T) {
	for message, want := range formatted {
		if got := sketch(markdown.Parse(message)); got != want {
			t.Errorf("%q\n got %q\nwant %q", message, got, want)
		}
	}
}

var plain = []string{
	"snake_case_names and other_names_ too", "__init__.py and __name__ == '__main__'", "_private and _other",
	"Vec<T>, <div>x</div>, <!-- c -->, <std::vector>, <me@example.com>", "<script>\nalert(1)\n</script>",
	`C:\Users\me\_build\.cache\*.tmp and \\server\share`, "C:\\dir\\\nnext line", `\d+\.\[x\]`,
	"src/**/*.go and **/node_modules/** and a/*/b/*/c", "*.go,*.ts or *.md", "2*3*4 and 2**8 and 3**4", "f(*args, **kwargs)",
	"/* comment */ and .*foo.* and ^a.*b.*$", "~/bin and ~/lib, ~5 to ~7", "&amp; &lt; &#35;",
	"handlers[0](event) vec![1](2) [a](b \"c\") [x]", "[info]: started", "[run](javascript:alert(1)) [f](file:///etc/passwd)",
	strings.Repeat("|a", 20) + "\n" + strings.Repeat("|-", 20),
	`C:\new\n- a`, `C:\n\new`, `printf("a\n\n")`, "a\\n\\nb\nc", "[x] no list",
	">= 5 items", ">>> import os", "#123 is fixed", "Result\n======", "a | b || c", "ftp://a.example and www.example.com",
}

func TestPlainTextCodeAndPathsKeepEveryCharacter(t *testing.T) {
	for _, message := range plain {
		if got := sketch(markdown.Parse(message)); got != message {
			t.Errorf("%q is shown as %q", message, got)
		}
	}
}

func TestWhatLiesPastALimitIsShownAsWritten(t *testing.T) {
	times := strings.Repeat
	for message, want := range map[string]string{
		times("> ", 14) + "a":                     times("│ ", 12) + "> > a",
		times("- ", 14) + "a":                     times("• ", 12) + "- - a",
		times("*a* ", 502) + "b":                  times("I⟨a⟩ ", 500) + "*a* *a* b",
		times("a\n", 30) + "*b\nc*":               times("a\n", 30) + "I⟨b\nc⟩",
		times("a\n", 31) + "*b\nc*":               times("a\n", 31) + "*b\nc*",
		"- " + times("*a* `b`\n  ", 2000) + "c":   "• " + times("I⟨a⟩ C⟨b⟩\n", 2000) + "c",
		"|a|b|c|\n|-|-|-|" + times("\nd", 20):     "|a|b|c|\n|-|-|-|" + times("\nd", 20),
		"|a|b|\n|-|-|" + times("\n|`c`|d|", 2000): "TABLE/[a][b]" + times("/[C⟨c⟩][d]", 2000),
	} {
		if got := sketch(markdown.Parse(message)); got != want {
			t.Errorf("%.80q\n got %.200q\nwant %.200q", message, got, want)
		}
	}
}

func TestNestedImagesShowEachAddressOnce(t *testing.T) {
	got := sketch(markdown.Parse(strings.Repeat("![", 36) + "a" + strings.Repeat("](http://a)", 36)))
	if n := strings.Count(got, "http://a"); n != 36 || !strings.HasPrefix(got, "L⟨a (") {
		t.Errorf("%d addresses in %q", n, got)
	}
}

func TestLiteralHidesNothing(t *testing.T) {
	got := sketch(markdown.Literal("rm **a**\u00a0b\u200f\U000e0041\n\t# é"))
	if want := "CODE :rm **a**<U+00A0>b<U+200F><U+E0041>\n\t# é"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for message := range formatted {
		f.Add(message)
	}
	for _, message := range plain {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		blocks := markdown.Parse(message)
		shown := sketch(blocks)
		rest := shown
		for _, r := range ring.Reveal(strings.NewReplacer(`\n`, "", "[X]", "").Replace(message)) {
			var found bool
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				if _, rest, found = strings.Cut(rest, string(r)); !found && !strings.Contains(message, "](") {
					t.Fatalf("%q is missing from %q", r, shown)
				}
			}
		}
		for _, b := range blocks {
			for _, span := range b.Text {
				if span.URL != "" && (!strings.HasPrefix(strings.ToLower(span.URL), "http") || !strings.Contains(shown, span.URL)) {
					t.Fatalf("the link to %q is not a web address in plain sight: %q", span.URL, shown)
				}
			}
		}
	})
}
