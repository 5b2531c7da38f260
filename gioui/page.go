package gioui

import (
	"github.com/ring-mcp/ring-mcp/internal/window/document"
)

// A page is the view's own state for one tab: its message, its choices and its editor.
type page struct {
	message
	field *field // nil until the tab has been in front

	listsFor    *document.Document // the message's, when the lists were made
	optionList  optionList
	copiedDraft string

	optionScroll scroller
	followCursor bool // scroll the cursor's option into view

	copied bool
}

// fitPage makes the page's message and options, unless it has them at this width.
func (v *View) fitPage(p *page, width int) {
	p.fitTo(&v.canvas, width)
	if p.listsFor != p.doc {
		p.listsFor = p.doc
		if p.tab.IsPrompt() {
			p.optionList = v.newPromptList(p.tab, width)
		} else if !p.tab.IsBareReport() {
			p.optionList = v.newOptionList(p.tab.Request, p.parsedAs, width)
		}
	}
}

// ofOptions is the index of the options' scrollbar as a target.
const ofOptions = 1

func (p *page) scrollerOf(scrollbar target) *scroller {
	if scrollbar.index == ofOptions {
		return &p.optionScroll
	}
	return &p.scroller
}

// scrollPages scrolls the message, and past its end the options.
func (p *page) scrollPages(n int) {
	if n > 0 && p.scroll >= p.overflow() || n < 0 && p.optionScroll.scroll > 0 && p.scroll <= 0 {
		p.optionScroll.scroll += n * p.optionScroll.screenful()
	} else {
		p.scroll += n * p.screenful()
	}
}
