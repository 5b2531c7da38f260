package terminal

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

func TestAPasteIsOneLineHoweverItArrives(t *testing.T) {
	long := strings.Repeat("a\r", 2000) + "z"
	input := "see: " + pasteStart + "é\r\tb\r\nc\n" + pasteEnd + "\rtyped\r" + pasteStart + long + pasteEnd + "\r"
	want := []string{"see: é\n\tb\nc", "typed", strings.ReplaceAll(long, "\r", "\n")}
	for _, in := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
		var got []string
		for l := range newKeyboard(in, io.Discard, 0).lines {
			got = append(got, l.text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("read %.40q", got)
		}
	}
}

func TestAPasteThatTheTerminalDoesNotMarkWaitsForEnter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keys := io.Pipe()
		go func() {
			defer keys.Close()
			for _, burst := range [][]string{{"typed\r"}, {"one\r\rtwo\r", "three\r"}, {"\r"}, {"last\r\n"}} {
				for _, part := range burst {
					_, _ = io.WriteString(keys, part)
					time.Sleep(pasteGap / 2)
				}
				time.Sleep(pasteGap)
			}
		}()
		var got []string
		for l := range newKeyboard(in, new(strings.Builder), 0).lines {
			got = append(got, l.text)
		}
		if want := []string{"typed", "one\n\ntwo\nthree", "last"}; !slices.Equal(got, want) {
			t.Errorf("read %q", got)
		}
	})
}

func TestEnterCountsWhenASlowLinkDeliversItWithTheKeyThatQuits(t *testing.T) {
	for _, input := range []string{"yes\r\x03", "yes\r\x04"} {
		if l := <-newKeyboard(strings.NewReader(input), new(strings.Builder), 0).lines; l.text != "yes" {
			t.Errorf("read %q from %q", l.text, input)
		}
	}
}
