package gioui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// kindOfTab makes a request from words such as "single tool".
func kindOfTab(kind string) ring.Request {
	r := ask("a", "?", "red", "green", "blue")
	for word := range strings.FieldsSeq(kind) {
		switch word {
		case "reply":
			r.Options = nil
		case "notice":
			r.Options = []string{ring.OK}
		case "twelve":
			r.Options = strings.Fields("a b c d e f g h i j k l")
		case "single":
			r.SelectionMode = ring.Single
		case "tool":
			r.AcceptText = true
		case "field":
			r.AllowText = true
		case "skippable":
			r.Skippable = true
		case "permission":
			r.Options, r.Permission = []string{"Allow", ring.Deny, "Allow always"}, true
		case "multiple", "strict": // the defaults
		default:
			panic("unknown kind of tab: " + word)
		}
	}
	return r
}

// open shows a tab that the user has turned to.
func (s *screen) open(r ring.Request, draft ring.Draft) {
	s.model.DismissAll(s.clock)
	clear(s.outcomes)
	s.model.Apply(ring.Change{ID: r.Title, Request: r, Draft: draft}, s.clock)
	s.wait(2 * time.Second)
}

// play types a script at ten keys a second. In it … is a pause, ⏎ ↑ ↓ ⌫ are
// keys, ¶ is Shift+Enter, ⎘ pastes, and ①②③ ▭ ▶ ⏭ click an option, the
// field, Answer and Skip. ⌤ Ⓐ Ⓓ Ⓖ are a prompt's Ctrl+Enter, Approve, Deny and Grant.
func (s *screen) play(script string) {
	keys := map[rune]key.Name{'⏎': key.NameReturn, '↑': key.NameUpArrow, '↓': key.NameDownArrow, '⌫': key.NameDeleteBackward}
	buttons := map[rune]targetKind{'▭': onField, '▶': onAnswer, '⏭': onSkip}
	chords := map[rune]tabs.Key{'⌤': tabs.CtrlEnter, 'Ⓐ': tabs.Approve, 'Ⓓ': tabs.Deny, 'Ⓖ': tabs.Grant}
	for _, r := range script {
		switch c := closingChords()[chords[r]]; {
		case c.name != "":
			s.key(c.name, c.modifiers)
		case r == '…':
			s.wait(tabs.TypingGap)
		case r == '¶':
			s.key(key.NameReturn, key.ModShift)
		case r == '⎘':
			s.askToPaste("pasted")()
		case '①' <= r && r <= '③':
			s.clickOn(onOption, int(r-'①'))
		case keys[r] != "":
			s.key(keys[r])
		case buttons[r] != onNothing:
			s.clickOn(buttons[r], 0)
		default:
			s.typeText(string(r))
		}
		s.wait(100 * time.Millisecond)
	}
}

func (s *screen) sent() string { return strings.TrimPrefix(s.outcomes["a"], "User answered: ") }

func TestWhatIsMeantIsWhatIsSent(t *testing.T) {
	const nothing, empty = "", "(empty response)"
	for kind, scripts := range map[string]map[string]string{
		"multiple tool": {
			"no wait⏎":      "no wait",
			"30s timeout⏎":  "30s timeout",
			"2 but log it⏎": "2 but log it",
			"12 files⏎":     "12 files",
			" 1 more⏎":      " 1 more",
			"7⏎":            "7",
			"30⏎":           "30",
			"1 3⏎":          "Selected: red, blue",
			"1 ⏎":           "Selected: red",
			"1…why not⏎":    "Selected: red | Note: why not",
			"1…2 days⏎":     "Selected: red | Note: 2 days",
			"1… so⏎":        "Selected: red | Note:  so",
			"12⌫⏎":          "Selected: red",
			"12⌫st⏎":        "1st",
			"1⎘⏎":           "1pasted",
			"1…⎘⏎":          "Selected: red | Note: pasted",
			"1¶b⏎":          "1\nb",
			"②2 days⏎":      "Selected: green | Note: 2 days",
			"a↑ b⏎":         "a b",
			"⏎":             nothing,
			"⏎⏎":            nothing,
			"▶▶":            nothing,
			"⏎…⏎":           empty,
			"⏎…11⏎":         nothing,
			"②②①▶":          "Selected: red",
		},
		"single field": {
			"⏎…⏎…▶":     nothing,
			"↓⏎":        "Selected: green",
			"↓ ⏎":       "Selected: green",
			"1↓⏎":       "Selected: green",
			"↓so⏎":      "Selected: green | Note: so",
			"↓↓↓so⏎":    "so",
			"1↓↓↓so⏎":   "Selected: red | Note: so",
			"1▭2⏎":      "Selected: red | Note: 2",
			"neither↑⏎": "neither",
			"②②▶":       "Selected: green",
			"①2nd⏎":     "Selected: red | Note: 2nd",
		},
		"single strict": {
			"⏎":              nothing,
			"no wait⏎":       nothing,
			"1…no⏎…⏎":        nothing,
			"2 or 3 ⏎":       nothing,
			"17⏎":            nothing,
			"↓no⏎":           nothing,
			"1⎘⏎":            nothing,
			"no…2⏎":          "Selected: green",
			"no↓⏎":           "Selected: green",
			"①no⏎":           nothing,
			"①no①⏎":          "Selected: red",
			"①2 is better⏎▶": "Selected: red",
		},
		"multiple strict": {"1 x⏎…⏎": nothing, "1x…3⏎": "Selected: blue", "①2x…3⏎": "Selected: red, blue"},
		"notice":          {"⏎": empty, "thanks⏎": nothing},
		"reply":           {"⏎": empty, "1 ⏎": "1 "},
		"single field skippable": {
			"⏎…⏎": nothing, "⏭": empty, "②⏭": empty, "↓↓↓↓⏎": empty, "1↓↓↓↓⏎": "Selected: red", "so↓⏎": "so",
		},
	} {
		onEverySystem(t, func(t *testing.T, open func(...ring.Request) *screen) {
			s := open()
			for script, want := range scripts {
				s.open(kindOfTab(kind), ring.Draft{})
				s.play(script)
				if got := s.sent(); got != want {
					t.Errorf("%s: %q sent %q, want %q", kind, script, got, want)
				}
			}
		})
	}
}

func TestAnInputMethodMayRewriteADigitThatHadPicked(t *testing.T) {
	s := newScreen(t, kindOfTab("tool"))
	s.replace(s.caret, "1")
	s.replace(key.Range{Start: 0, End: 1}, "1つ")
	s.key(key.NameReturn)
	s.wantAnswer("a", "1つ")
}

func TestARestoredDraftOpensItsFieldAndKeepsItsPicks(t *testing.T) {
	s := newScreen(t)
	s.open(kindOfTab("tool"), ring.Draft{Selected: []string{"blue"}, Text: "for "})
	s.middle(onField, 0)
	s.play("2 days⏎")
	s.wantAnswer("a", "Selected: blue | Note: for 2 days")

	s.open(kindOfTab("tool"), ring.Draft{Selected: []string{"blue"}})
	s.play("3 days⏎")
	s.wantAnswer("a", "Selected: blue | Note: 3 days")
}

func TestATabThatAsksForAPickShowsItsOptions(t *testing.T) {
	for script, want := range map[string]string{"⏎": "Pick an option first", "▶": "Pick an option first", "no": "takes no text"} {
		r := kindOfTab("single strict")
		r.Message = largest().Message
		s := newScreen(t, r)
		s.play(script)
		equal(t, want+" is shown", s.shows(want), true)
		s.middle(onOption, 0)
		s.middle(onOption, 2)
	}
}

// sentence has a letter in it, most often after digits and spaces.
func sentence(random *rand.Rand) string {
	some := func(alphabet string, least, most int) string {
		letters := []rune(alphabet)
		text := make([]rune, least+random.IntN(most-least+1))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return string(text)
	}
	return some(`11122339 0  .&&é"à`, 0, 4) + some("anrSêж", 1, 2) + some("no1123é&   ", 0, 6)
}

// frenchDigits is what the keys 0 to 9 type in that layout.
var frenchDigits = []rune(`à&é"'(-è_ç`)

func TestASentenceIsSentAsTypedOrNotAtAllAndNeverAllows(t *testing.T) {
	quick := []time.Duration{0, 0, 30 * time.Millisecond, 200 * time.Millisecond, tabs.TypingGap - time.Millisecond}
	anySpeed := []time.Duration{0, 200 * time.Millisecond, tabs.TypingGap, time.Minute}
	kinds := []string{"reply", "notice"}
	for _, mode := range []string{"single", "multiple"} {
		for _, rest := range []string{"strict", "tool", "field", "twelve tool", "field skippable", "field permission", "strict permission"} {
			kinds = append(kinds, mode+" "+rest)
		}
	}
	for seed, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			s, r, random := newScreen(t), kindOfTab(kind), rand.New(rand.NewPCG(1, uint64(seed)))
			send := func(text string, gaps []time.Duration) string {
				s.open(r, ring.Draft{})
				isFrench := random.IntN(3) == 0
				for _, character := range text {
					if digit := slices.Index(frenchDigits, character); digit >= 0 && isFrench {
						s.key(key.Name(strconv.Itoa(digit)))
						s.replace(s.caret, string(character))
					} else {
						s.typeText(string(character))
					}
					if gap := gaps[random.IntN(len(gaps))]; gap > 0 { // else within one frame
						s.wait(gap)
					}
				}
				s.play("⏎…⏎")
				return s.sent()
			}
			for range 40 {
				text, want := sentence(random), ""
				if r.TakesText() {
					want = text
				}
				if r.TakesText() && r.Permission {
					want = "Selected: Deny | Note: " + text
				}
				equal(t, fmt.Sprintf("what %q sent", text), send(text, quick), want)
				if r.Permission {
					equal(t, fmt.Sprintf("%q allowed", text), strings.Contains(send(text, anySpeed), "Allow"), false)
				}
			}
		})
	}
}
