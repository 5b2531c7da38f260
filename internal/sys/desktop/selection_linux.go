package desktop

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	// mostClipboardBytes has room for a 4K bitmap.
	mostClipboardBytes = 2 * ring.MaxFileBytes
	// maxChunk fits in one request, and is whole in every property format.
	maxChunk = 200_000
)

// A selection reads or owns CLIPBOARD or PRIMARY, as the ICCCM describes it. It
// has a connection of its own, so that a late reply cannot reach a later paste.
type selection struct {
	*xgb.Conn
	name    string
	window  xproto.Window
	events  chan xgb.Event
	offered atomic.Pointer[contents]
	err     error // the first
}

// contents is what a selection holds, by target.
type contents map[xproto.Atom]xproto.GetPropertyReply

func openSelection(display, name string) (*selection, error) {
	conn, err := xgb.NewConnDisplay(display)
	if err != nil {
		return nil, err
	}
	s := &selection{Conn: conn, name: name, events: make(chan xgb.Event, 256)}
	s.offered.Store(&contents{})
	s.window, s.err = xproto.NewWindowId(conn)
	xproto.CreateWindow(conn, 0, s.window, xproto.Setup(conn).Roots[0].Root, 0, 0, 1, 1, 0,
		xproto.WindowClassInputOnly, 0, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange})
	go s.readEvents()
	return s, nil
}

func (s *selection) readEvents() {
	for {
		event, err := s.WaitForEvent()
		if event == nil && err == nil {
			return
		}
		if request, ok := event.(xproto.SelectionRequestEvent); ok {
			s.serve(request)
			continue
		}
		select {
		case s.events <- event:
		default: // the reader has given up
		}
	}
}

func (s *selection) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(s.Conn, false, uint16(len(name)), name).Reply()
	if err != nil {
		s.err = cmp.Or(s.err, err)
		return xproto.AtomNone
	}
	return reply.Atom
}

// targets lists the forms that the owner offers.
func (s *selection) targets(deadline <-chan time.Time) (targets []xproto.Atom) {
	for list := s.convert(s.atom("TARGETS"), deadline).Value; len(list) >= 4; list = list[4:] {
		targets = append(targets, xproto.Atom(xgb.Get32(list)))
	}
	return targets
}

// convert returns the zero value if the owner refuses, or there is none.
func (s *selection) convert(target xproto.Atom, deadline <-chan time.Time) (none xproto.GetPropertyReply) {
	if s.err != nil {
		return none
	}
	property := s.atom("RING_PASTE")
	xproto.ConvertSelection(s.Conn, s.window, s.atom(s.name), target, property, xproto.TimeCurrentTime)
	granted := false
	s.await(deadline, func(e xgb.Event) bool {
		notice, ok := e.(xproto.SelectionNotifyEvent)
		granted = notice.Property != xproto.AtomNone
		return ok
	})
	if !granted {
		return none
	}
	if whole := s.take(property); whole.Type != s.atom("INCR") {
		return whole
	}
	// Each deletion of the property asks for the next part, and an empty one is the last.
	for content := []byte(nil); s.err == nil; {
		s.await(deadline, func(e xgb.Event) bool {
			change, ok := e.(xproto.PropertyNotifyEvent)
			return ok && change.Atom == property && change.State == xproto.PropertyNewValue
		})
		part := s.take(property)
		if len(part.Value) == 0 && s.err == nil {
			part.Value = content
			return part
		}
		if len(content) <= mostClipboardBytes { // the rest is read all the same, or the owner would stay stuck
			content = append(content, part.Value...)
		}
	}
	return none
}

func (s *selection) await(deadline <-chan time.Time, matches func(xgb.Event) bool) {
	for s.err == nil {
		select {
		case e := <-s.events:
			if matches(e) {
				return
			}
		case <-deadline:
			s.err = errors.New("the program that holds the clipboard does not reply: copy it again")
		}
	}
}

// take reads a property and deletes it.
func (s *selection) take(property xproto.Atom) xproto.GetPropertyReply {
	reply, err := xproto.GetProperty(s.Conn, true, s.window, property, xproto.GetPropertyTypeAny, 0, mostClipboardBytes/4).Reply()
	if err != nil {
		s.err = cmp.Or(s.err, err)
		return xproto.GetPropertyReply{}
	}
	return *reply
}

func (s *selection) ownText(text string) error {
	content := contents{}
	for _, name := range []string{"UTF8_STRING", "text/plain;charset=utf-8"} {
		target := s.atom(name)
		content[target] = xproto.GetPropertyReply{Type: target, Format: 8, Value: []byte(text)}
	}
	return s.own(content)
}

// own keeps content, and answers with it from then on. With none, it empties the selection.
func (s *selection) own(content contents) error {
	owner := s.window
	if len(content) == 0 {
		owner = xproto.WindowNone
	}
	targets := s.atom("TARGETS")
	content[targets] = xproto.GetPropertyReply{}
	list := make([]byte, 0, 4*len(content))
	for target := range content {
		list = binary.LittleEndian.AppendUint32(list, uint32(target)) // as xgb speaks
	}
	content[targets] = xproto.GetPropertyReply{Type: xproto.AtomAtom, Format: 32, Value: list}
	s.offered.Store(&content)
	return xproto.SetSelectionOwnerChecked(s.Conn, owner, s.atom(s.name), xproto.TimeCurrentTime).Check()
}

// serve answers a program that pastes.
func (s *selection) serve(r xproto.SelectionRequestEvent) {
	notice := xproto.SelectionNotifyEvent{Time: r.Time, Requestor: r.Requestor, Selection: r.Selection, Target: r.Target}
	if content, ok := (*s.offered.Load())[r.Target]; ok {
		notice.Property = r.Property
		xproto.ChangeProperty(s.Conn, xproto.PropModeReplace, r.Requestor, r.Property, content.Type, content.Format, 0, nil)
		for chunk := range slices.Chunk(content.Value, maxChunk) {
			xproto.ChangeProperty(s.Conn, xproto.PropModeAppend, r.Requestor, r.Property, content.Type, content.Format, uint32(len(chunk)*8/int(content.Format)), chunk)
		}
	}
	xproto.SendEvent(s.Conn, false, r.Requestor, xproto.EventMaskNoEvent, string(notice.Bytes()))
}
