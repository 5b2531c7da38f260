package keyboard

/*
#cgo pkg-config: xkbcommon
#include <stdlib.h>
#include <xkbcommon/xkbcommon-compose.h>
*/
import "C"

import (
	"os"
	"unicode"
	"unsafe"
)

// A sequence follows dead keys and the Compose key.
type sequence struct {
	state   *C.struct_xkb_compose_state // nil until the first key
	pending []uint32                    // the symbols that have typed nothing yet
}

func (q *sequence) isPending() bool { return len(q.pending) > 0 }

func (q *sequence) cancel() {
	if q.isPending() {
		C.xkb_compose_state_reset(q.state)
		q.pending = nil
	}
}

// end cancels the sequence, and returns the accent of a dead key that nothing has followed.
func (q *sequence) end() string {
	pending := q.pending
	q.cancel()
	if len(pending) != 1 {
		return ""
	}
	return q.accentAlone(pending[0])
}

func (q *sequence) close() { C.xkb_compose_state_unref(q.state) }

// text is what a symbol types after those before it.
func (q *sequence) text(symbol uint32) string {
	var plain string
	if r := characterOf(symbol); !unicode.IsControl(r) {
		plain = string(r)
	}
	if q.state == nil {
		q.state = newComposeState()
	}
	if q.state == nil || !q.feed(symbol) {
		return plain
	}
	earlier := q.pending
	q.pending = nil
	switch C.xkb_compose_state_get_status(q.state) {
	case C.XKB_COMPOSE_COMPOSING:
		q.pending = append(earlier, symbol)
		return ""
	case C.XKB_COMPOSE_COMPOSED:
		return q.composed()
	case C.XKB_COMPOSE_CANCELLED:
		if len(earlier) == 1 && plain != "" { // as in "don't", where ' is a dead key
			return q.accentAlone(earlier[0]) + plain
		}
	}
	return plain
}

// feed reports false for a symbol that sequences ignore, such as Shift.
func (q *sequence) feed(symbol uint32) bool {
	return C.xkb_compose_state_feed(q.state, C.xkb_keysym_t(symbol)) == C.XKB_COMPOSE_FEED_ACCEPTED
}

func (q *sequence) composed() string {
	var buffer [256]C.char
	C.xkb_compose_state_get_utf8(q.state, &buffer[0], C.size_t(len(buffer)))
	return C.GoString(&buffer[0])
}

// accentAlone is what a dead key types before a space.
func (q *sequence) accentAlone(deadKey uint32) string {
	defer C.xkb_compose_state_reset(q.state)
	q.feed(deadKey)
	q.feed(' ')
	return q.composed()
}

// newComposeState reads the table of the locale that desktop.Prepare has chosen.
func newComposeState() *C.struct_xkb_compose_state {
	context := C.xkb_context_new(C.XKB_CONTEXT_NO_DEFAULT_INCLUDES)
	defer C.xkb_context_unref(context)
	locale := C.CString(os.Getenv("LC_ALL"))
	defer C.free(unsafe.Pointer(locale))
	table := C.xkb_compose_table_new_from_locale(context, locale, C.XKB_COMPOSE_COMPILE_NO_FLAGS)
	if table == nil {
		return nil
	}
	defer C.xkb_compose_table_unref(table)
	return C.xkb_compose_state_new(table, C.XKB_COMPOSE_STATE_NO_FLAGS)
}
