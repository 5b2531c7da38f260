//go:build desktop

package sysfont

import (
	"encoding/json"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-text/typesetting/fontscan"
)

func choiceForHan(age time.Duration, font fontscan.Location) []byte {
	data, _ := json.Marshal(remembered{Since: time.Now().Add(-age), Choices: map[string]choice{han.kind(): {For: han, Font: font}}})
	return data
}

func choicesFile(t *testing.T, content []byte) string {
	file := t.TempDir() + "/fonts.json"
	if err := os.WriteFile(file, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestARememberedChoiceSparesTheIndex(t *testing.T) {
	file := t.TempDir() + "/new/fonts.json"
	var characters []Character
	for _, r := range "测가あアกकবதمשაԱሀ∰" {
		characters = append(characters, Character{Rune: r})
	}
	first := Finder{File: file}
	for _, c := range append(characters, emoji) {
		first.Find(c)
	}

	next := Finder{File: file}
	for _, c := range append(characters, Character{Rune: '试'}, Character{Rune: '😀', Emoji: true}) {
		if next.Find(c) == nil || next.index.fonts != nil {
			t.Fatalf("%c has no font, or needed the index: %v", c.Rune, next.remembered.Choices)
		}
	}
}

func TestARareCharacterDoesNotChooseTheFontOfItsKind(t *testing.T) {
	for rare, common := range map[Character]Character{
		{Rune: '∰', Emoji: true}: emoji,
		{Rune: '\u058d'}:         {Rune: 'Ա'},
		{Rune: '\u08e3'}:         {Rune: 'م'},
		{Rune: '\u10c7'}:         {Rune: 'ა'},
	} {
		var finder Finder
		if finder.Find(rare) == nil {
			t.Fatalf("no font has %U", rare.Rune)
		}
		if finder.Find(common) != finder.open(finder.index.locate(common)) {
			t.Errorf("%c did not get its best font after %U: %v", common.Rune, rare.Rune, finder.remembered.Choices)
		}
	}
}

func TestABadChoiceIsReplaced(t *testing.T) {
	right := new(index).locate(han)
	for name, content := range map[string][]byte{
		"garbage":          []byte("{"),
		"nothing":          []byte("null"),
		"a font that went": choiceForHan(0, fontscan.Location{File: "/nowhere.ttf"}),
		"not a font":       choiceForHan(0, fontscan.Location{File: "/dev/null"}),
	} {
		finder := Finder{File: choicesFile(t, content)}
		if finder.Find(han) == nil || readRemembered(finder.File).Choices[han.kind()].Font != right {
			t.Errorf("%s: the choices are now %v", name, readRemembered(finder.File).Choices)
		}
	}
}

func TestAnOldChoiceServesAndIsThenRenewed(t *testing.T) {
	right := new(index).locate(han)
	other := fontscan.Location{File: right.File, Index: right.Index + 1}
	for age, want := range map[time.Duration]fontscan.Location{renewalAge / 2: other, 2 * renewalAge: right, -2 * renewalAge: right} {
		synctest.Test(t, func(t *testing.T) {
			finder := Finder{File: choicesFile(t, choiceForHan(age, other))}
			if finder.Find(han) != finder.open(other) || finder.index.fonts != nil {
				t.Errorf("a choice of age %v was not used", age)
			}
			time.Sleep(renewalDelay)
			synctest.Wait()
			if next := readRemembered(finder.File); next.Choices[han.kind()].Font != want || time.Since(next.Since).Abs() > renewalAge {
				t.Errorf("a choice of age %v is now %v", age, next)
			}
		})
	}
}
