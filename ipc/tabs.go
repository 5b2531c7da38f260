package ipc

import (
	"fmt"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

// A tab's file is written again at every edit of its draft. So a long request is
// kept once, in texts, and the tab's file holds only a stub of it.
const (
	longRequest = 4096 // characters
	stubMessage = "See " + texts
)

func (s *Spool) writeTab(id string, saved ring.Saved, isNew bool) error {
	saved.Request.Version = ring.FormatVersion
	if saved.Request.Length() > longRequest || saved.Request.Message == stubMessage {
		if isNew || !s.has(texts, id) {
			if err := s.write(s.file(texts, id), saved.Request); err != nil {
				return err
			}
		}
		saved.Request.Message = stubMessage
		saved.Request.Details = ""
		saved.Request.Diff = diff.Diff{}
	}
	return s.write(s.file(tabs, id), saved)
}

// readTab returns a tab with its whole request.
func (s *Spool) readTab(id string) (ring.Saved, error) {
	tab, err := read(s.file(tabs, id), parseTab)
	if err != nil || tab.Request.Message != stubMessage {
		return tab, err
	}
	for _, folder := range []string{texts, requests} { // a cleaner may have taken either
		if request, err := read(s.file(folder, id), parseRequest); err == nil {
			request.Created = tab.Request.Created
			tab.Request = request
			return tab, nil
		}
	}
	return tab, fmt.Errorf("the text of %s is gone", id)
}

// Draft returns what the daemon has kept of a ring's draft.
func (s *Spool) Draft(id string) ring.Draft {
	tab, _ := read(s.file(tabs, id), parseTab) // no tab, no draft
	return tab.Draft
}

// Drafts lists the drafts of the open rings.
func (s *Spool) Drafts() (drafts []ring.Draft) {
	for _, id := range s.list(tabs) {
		drafts = append(drafts, s.Draft(id))
	}
	return drafts
}
