package editor

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

var setter typeset.Setter

const width = 200

func open(text string) *Editor {
	e := New(text)
	e.SetLook(Look{Setter: &setter, Style: typeset.Style{Size: 14}, Width: width, LineHeight: 20, MostRows: 6})
	return e
}

// rowsOf lists the text of every row.
func rowsOf(e *Editor) (rows []string) {
	for row, ok := e.rowAt(0), true; ok; row, ok = e.beside(row, 1) {
		rows = append(rows, e.Slice(row.Start, row.End))
	}
	return rows
}

func TestAnyEditsLeaveTheTextAndRowsOfAFreshEditorAndCanBeUndone(t *testing.T) {
	pieces := []string{"a", "é", " ", " ", "word ", "a few more words ", "\n", "\t", "unbrokenunbrokenunbroken", "Ж", "e\u0301"}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		e, want := open("start"), []rune("start")
		for range 80 {
			step := 2*random.IntN(2) - 1
			switch random.IntN(8) {
			case 0, 1:
				e.Move(Unit(random.IntN(int(Everything)+1)), step, random.IntN(4) == 0)
			case 2:
				e.Delete(Unit(random.IntN(2)), step)
				want = slices.Delete(want, e.caret, e.caret+len(want)-e.Len())
			case 3:
				e.Scroll(3 * step)
				e.Point(image.Pt(random.IntN(width), random.IntN(160)-20), false)
			default:
				from, to := e.ordered(e.Selection())
				text := strings.Repeat(pieces[random.IntN(len(pieces))], 1+random.IntN(3))
				e.Replace(from, to, text)
				want = slices.Replace(want, from, to, []rune(text)...)
			}
			if e.Text() != string(want) {
				t.Fatalf("seed %d: the text is %q, want %q", seed, e.Text(), string(want))
			}
			if follows := e.followsCaret; follows && !slices.ContainsFunc(e.Visible(), e.HasCaret) {
				t.Fatalf("seed %d: the caret is out of view", seed)
			}
			if got, fresh := rowsOf(e), rowsOf(open(e.Text())); !strings.Contains(e.Text(), "\t") && !slices.Equal(got, fresh) {
				t.Fatalf("seed %d: the rows are %q, want %q", seed, got, fresh)
			}
		}
		for e.CanUndo() {
			e.Undo()
		}
		first := e.Text()
		for e.CanRedo() {
			e.Redo()
		}
		if first != "start" || e.Text() != string(want) {
			t.Fatalf("seed %d: undo gave %q, and redo %q", seed, first, e.Text())
		}
	}
}

func TestAKeyInALongTextLaysOutOnlyWhatIsNearIt(t *testing.T) {
	for _, piece := range []string{"a short line\n", "words ", "x", "\n", "שלום "} {
		e := open(strings.Repeat(piece, 100_000/len([]rune(piece))))
		for _, at := range []int{e.Len(), 50_000, 0} {
			e.Select(at, at)
			e.Visible()
			e.Replace(at, at, "y")
			if !slices.ContainsFunc(e.Visible(), e.HasCaret) || e.end-e.start > 2*reach {
				t.Errorf("%q at %d: the rows from %d to %d are laid out", piece, at, e.start, e.end)
			}
		}
	}
}

func TestScrollingUpThroughALongParagraphShowsEveryCharacterOnce(t *testing.T) {
	text := strings.Repeat("some words of unlike length ", 400)
	e := open(text)
	rows := e.Visible()
	seen := e.Slice(rows[0].Start, e.Len())
	for rows[0].Start > 0 {
		e.Scroll(-1)
		rows = e.Visible()
		seen = e.Slice(rows[0].Start, rows[0].End) + seen
	}
	if seen != text {
		t.Errorf("%d characters were shown, of %d", len(seen), len(text))
	}
}

func TestBackspaceTakesOneLetterHoweverItIsMade(t *testing.T) {
	for _, letter := range []string{"e\u0301", "👨‍👩‍👧", "🇫🇷", "👍🏽", "한"} {
		e := open(strings.Repeat(letter, 50))
		e.Delete(Letter, -1)
		e.Move(Everything, -1, false)
		e.Delete(Letter, 1)
		if e.Text() != strings.Repeat(letter, 48) {
			t.Errorf("%q: %d characters are left", letter, e.Len())
		}
	}
}

func TestTheCaretMovesPastATrailingSpaceAndATabIndents(t *testing.T) {
	x := func(text string) int {
		e := open(text)
		return e.caretRow().X(e.caret)
	}
	if x("a ") <= x("a") || x("\t") != x("    ") || x("\t") == 0 {
		t.Errorf("the caret is at %d, %d, %d and %d", x("a"), x("a "), x("\t"), x("    "))
	}
}

func TestUpAndDownKeepTheirColumnAcrossAShortLine(t *testing.T) {
	e := open("same line\n\nsame line")
	e.Move(Letter, -1, false)
	e.Move(Rows, -1, false)
	e.Move(Rows, -1, false)
	if e.caret != len("same lin") {
		t.Errorf("the caret is at %d", e.caret)
	}
}

func typeInto(e *Editor, text string) {
	for _, r := range text {
		e.Replace(e.anchor, e.caret, string(r))
	}
}

func TestOneUndoBringsBackAllThatAHeldKeyDeleted(t *testing.T) {
	for _, step := range []int{-1, 1} {
		e := open("")
		typeInto(e, "hello world")
		e.Move(Everything, -step, false)
		for range 20 {
			e.Delete(Letter, step)
		}
		e.Undo()
		if e.Text() != "hello world" {
			t.Errorf("deleting by %d and undoing leaves %q", step, e.Text())
		}
	}
}

func TestAWordThatAnInputMethodTakesBackLeavesNothingToUndo(t *testing.T) {
	e := open("a")
	e.Replace(1, 1, "n")
	e.Replace(1, 2, "ni")
	e.Replace(1, 3, "")
	if e.CanUndo() || e.Text() != "a" {
		t.Errorf("the text is %q, with %d steps to undo", e.Text(), len(e.done))
	}
}

func TestADoubleClickSelectsNoLineBreak(t *testing.T) {
	e := open("a.\n\n- b")
	e.Select(2, 2)
	e.SelectWord()
	if e.Selected() != "." {
		t.Errorf("%q is selected", e.Selected())
	}
}
