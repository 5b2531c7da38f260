//go:build desktop

package typeset

import "testing"

// These tests need the Noto fonts.

// This needs fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji, or their like.
func TestOtherScriptsFindTheSystemsFonts(t *testing.T) {
	var s Setter
	for _, text := range []string{"构建完成", "ビルド", "빌드", "اكتمل", "הושלמה", "নির্মাণ", "परीक्षण", "ที่นี่", "✅🎉"} {
		p := s.Set(Frame{Width: 200, LineHeight: 20}, Span{text, body})
		for _, g := range p.Lines[0].glyphs {
			if g.shape.id == 0 {
				t.Errorf("%s: %q is drawn as a box", text, p.Text[g.from])
			}
		}
		if picture := p.Picture(0); picture.Rect.Dx() < p.Size.X/2 {
			t.Errorf("%s is %d wide, but its ink only %d", text, p.Size.X, picture.Rect.Dx())
		}
	}
	for _, emoji := range []string{"👍🏽", "👨\u200d👩\u200d👧", "🇯🇵", "❤️", "1️⃣"} {
		if p := s.Set(column, Span{emoji, body}); p.Size.X > 2*body.Size {
			t.Errorf("%s falls apart: it is %d wide", emoji, p.Size.X)
		}
	}
}

func TestThaiToneMarksSitAboveVowels(t *testing.T) {
	var s Setter
	plain := s.Set(column, Span{"ที", body}).Picture(0).Rect.Min
	if toned := s.Set(column, Span{"ที่", body}).Picture(0).Rect.Min; toned.Y > plain.Y-2 {
		t.Errorf("the ink starts at %d with the mark and %d without", toned.Y, plain.Y)
	}
}

func TestHanTakesTheFormOfItsLanguage(t *testing.T) {
	var s Setter
	first := func(text string) outline { return s.Set(column, Span{text, body}).Lines[0].glyphs[0].shape }
	if first("直接") == first("直す") {
		t.Error("直 looks the same in Chinese and Japanese")
	}
}
