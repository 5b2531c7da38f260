package desktop

import (
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/jezek/xgb/xproto"
)

// notFormats are targets that ask the owner to do or tell something.
var notFormats = []string{"TARGETS", "MULTIPLE", "TIMESTAMP", "SAVE_TARGETS", "DELETE", "INSERT_SELECTION", "INSERT_PROPERTY"}

// BorrowClipboard copies every format, and the probe answers with the copies from
// then on. X11's clipboard is no store but a program, so it cannot be handed back.
func (p *x11Probe) BorrowClipboard(text string) (err error) {
	p.saved, err = p.clipboard.copyAll()
	if err != nil {
		return err
	}
	return p.clipboard.ownText(text)
}

func (p *x11Probe) ReturnClipboard() error {
	if p.saved == nil {
		return nil
	}
	defer func() { p.saved = nil }()
	return p.clipboard.own(p.saved)
}

func (s *selection) copyAll() (contents, error) {
	deadline := time.After(contentPatience)
	targets := s.targets(deadline)
	if len(targets) == 0 && s.owner() != xproto.WindowNone {
		return nil, errClipboardUnsaved
	}
	copies := contents{}
	for _, target := range targets {
		if slices.ContainsFunc(notFormats, func(name string) bool { return s.atom(name) == target }) {
			continue
		}
		content := s.convert(target, deadline)
		if s.err != nil || len(content.Value) >= mostClipboardBytes {
			return nil, errClipboardUnsaved
		}
		if content.Format != 0 { // else the owner refused this one
			copies[target] = content
		}
	}
	return copies, nil
}

func (s *selection) owner() xproto.Window {
	if reply, err := xproto.GetSelectionOwner(s.Conn, s.atom(s.name)).Reply(); err == nil {
		return reply.Owner
	}
	return xproto.WindowNone
}

// serveUntilReplaced returns once another program has the selection.
func (s *selection) serveUntilReplaced() {
	signal.Reset(syscall.SIGTERM)
	for s.owner() == s.window {
		<-s.events
	}
}
