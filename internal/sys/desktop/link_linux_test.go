package desktop

import (
	"os"
	"syscall"
	"testing"
)

func TestOnlyWebLinksReachTheBrowser(t *testing.T) {
	dir := t.TempDir()
	opened := dir + "/opened"
	if err := syscall.Mkfifo(opened, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(dir+"/xdg-open", []byte("#!/bin/sh\nprintf '%s|' \"$@\" >'"+opened+"'\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)

	for _, address := range []string{"", "file:///notes.txt", "mailto:someone", "javascript:void(0)", "--help", "https:", "//example.com", "http://a\nb"} {
		if OpenURL(address) == nil {
			t.Errorf("%q was opened", address)
		}
	}
	const link = "https://example.com/a?b=$(c)&d='e'#f"
	if err := OpenURL(link); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(opened); string(got) != link+"|" {
		t.Errorf("the browser got %q", got)
	}
}
