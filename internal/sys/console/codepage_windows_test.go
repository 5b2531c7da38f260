package console

import (
	"testing"

	"golang.org/x/sys/windows"
)

func TestPipedTextIsReadInTheConsolesCodePage(t *testing.T) {
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("AllocConsole").Call() // it fails if there is one
	was, err := windows.GetConsoleOutputCP()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = windows.SetConsoleOutputCP(was) }()
	for _, c := range []struct {
		page        uint32
		piped, want string
	}{
		{850, "Z\x81rich", "Zürich"},
		{850, "Zürich", "Zürich"},
		{932, "\x93\xfa\x96\x7b", "日本"},
		{65001, "Z\x81rich", ""},
	} {
		if err := windows.SetConsoleOutputCP(c.page); err != nil {
			t.Fatal(err)
		}
		if got, err := Decode([]byte(c.piped)); string(got) != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%q in code page %d: got %q, %v", c.piped, c.page, got, err)
		}
	}
}
