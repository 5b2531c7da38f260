package terminal

import (
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/transform"

	"github.com/ring-mcp/ring-mcp/internal/sys/console"
)

const (
	// burstGap is the pause that ends a run of input, such as a paste or lines
	// that were typed ahead.
	burstGap = 400 * time.Millisecond
	// maxLine is where the line editor stops taking characters.
	maxLine = 4096
)

// A line is what the person entered, up to Enter.
type line struct {
	text string
	// begun is the start of the run of input in which its first key came.
	begun   time.Time
	tooLong bool
}

// A keyboard reads lines and knows when each was begun, which a terminal's own
// line editing would hide.
type keyboard struct {
	// Writer prints above a line that is being typed.
	io.Writer
	// lines closes at the end of input, which Ctrl-C and Ctrl-D are too.
	lines chan line
	// midLine is set from a line's first key until its Enter. A pipe, which may
	// never bring that, does not set it.
	midLine atomic.Bool

	in    io.Reader
	burst time.Time // when the current run of input began

	mu   sync.Mutex
	last time.Time // when input last came
}

// openKeyboard puts a terminal in raw mode, until restore is called.
func openKeyboard(in, out *os.File) (k *keyboard, restore func(), err error) {
	if !term.IsTerminal(int(in.Fd())) {
		k = newKeyboard(in, io.Discard, 0)
		k.Writer = out
		return k, func() {}, nil
	}
	cooked, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, nil, err
	}
	width, _, _ := term.GetSize(int(out.Fd())) // without one, the editor assumes 80
	restoreOutput := console.EnableEscapes(out)
	_, _ = out.WriteString(markPastes)
	restore = func() {
		_, _ = out.WriteString(unmarkPastes)
		restoreOutput()
		_ = term.Restore(int(in.Fd()), cooked)
	}
	return newKeyboard(in, out, width), restore, nil
}

// newKeyboard counts input that is already waiting as begun now.
func newKeyboard(in io.Reader, echo io.Writer, width int) *keyboard {
	isTerminal := echo != io.Discard
	k := &keyboard{lines: make(chan line), in: transform.NewReader(in, &pasteJoiner{fromTerminal: isTerminal}), burst: time.Now(), last: time.Now()}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{k, echo}, "")
	if width > 0 {
		_ = editor.SetSize(width, 0)
	}
	editor.History = noHistory{}
	k.Writer = editor
	go k.readLines(editor, isTerminal)
	return k
}

func (k *keyboard) readLines(editor *term.Terminal, isTerminal bool) {
	defer close(k.lines)
	var next line
	editor.AutoCompleteCallback = func(text string, pos int, key rune) (string, int, bool) {
		k.midLine.Store(isTerminal)
		if text == "" {
			next = line{begun: k.burst}
		}
		next.tooLong = next.tooLong || utf8.RuneCountInString(text) == maxLine
		if key == '\t' { // which the editor would drop
			return text[:pos] + " " + text[pos:], pos + 1, !next.tooLong
		}
		return "", 0, false
	}
	for {
		text, err := editor.ReadLine()
		if err != nil {
			return
		}
		if text == "" {
			next = line{begun: k.burst}
		}
		next.text = asPasted(text)
		k.midLine.Store(false)
		k.lines <- next
	}
}

// Read notes when input comes.
func (k *keyboard) Read(p []byte) (int, error) {
	asked := time.Now()
	n, err := k.in.Read(p)
	k.mu.Lock()
	defer k.mu.Unlock()
	now := time.Now()
	// Input that was there at once may have waited while a line was being handled.
	if now.Sub(k.last) >= burstGap && now.After(asked.Add(time.Millisecond)) {
		k.burst = now
	}
	k.last = now
	return n, err
}

// quietFrom is when the current run of input ends, if no more comes.
func (k *keyboard) quietFrom() time.Time {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.last.Add(burstGap)
}

// noHistory keeps the Up key from bringing back the answer to another ring.
type noHistory struct{}

func (noHistory) Add(string)    {}
func (noHistory) Len() int      { return 0 }
func (noHistory) At(int) string { return "" }
