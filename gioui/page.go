package gioui

import (
	"image"

	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/document"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A page is the view's own state for one tab: its editor, what is laid out of
// it, and how that is scrolled and selected.
type page struct {
	tab   *tabs.Tab
	field *field // nil until the tab has been in front
	read  attachmentReader

	content  *content.Content // nil until it is needed
	parsedAs typeset.Mode
	isCut    bool // content is only the start
	wasDrawn bool // so content may no longer be cut

	width   int         // that the page asks the window for
	widthAt unit.Metric // the scale of width

	fittedTo   fit // what document and optionList were made for
	doc        *document.Document
	optionList optionList
	promptList promptList

	scroller                 // of the document
	top      document.Anchor // of the view, as last drawn
	settled  int             // the scroll that top stood for

	optionScroll scroller
	followCursor bool // scroll the cursor's option into view

	selection document.Selection
	copied    bool
}

type fit struct {
	width  int
	metric unit.Metric
	colors *palette
}

// parse reads the tab's text, or before it is first drawn perhaps only its start.
func (p *page) parse() {
	mode := modeOf(p.tab)
	if p.content == nil || mode != p.parsedAs {
		p.top = document.Anchor{}
	} else if !p.isCut || !p.wasDrawn {
		return
	}
	parsed, isCut := contentOf(p.tab, p.read, !p.wasDrawn)
	p.content = &parsed
	p.isCut = isCut
	p.parsedAs = mode
	p.selection = document.Selection{}
	p.fittedTo = fit{}
	p.widthAt = unit.Metric{}
}

// fitPage makes the page's document and options, unless it has them at this width.
func (v *View) fitPage(p *page, width int) {
	p.parse()
	if to := (fit{width, v.Metric, v.palette}); to != p.fittedTo {
		p.fittedTo = to
		p.doc = document.New(*p.content, v.documentStyle(p.parsedAs), width)
		if p.tab.IsPrompt() {
			p.promptList = v.newPromptList(p.tab, width)
		} else {
			p.optionList = v.newOptionList(p.tab.Request, p.parsedAs, width)
		}
		p.top = p.doc.Nearest(p.top)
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

// settle lays out what the scroll brings into view. A short distance is measured
// exactly, so that no line is passed over. A long one goes by the chunks' estimated heights.
func (p *page) settle() {
	const longestStep = 3 // screenfuls
	s := p.doc
	height := p.viewport.Dy()
	if distance := p.scroll - p.settled; max(distance, -distance) <= longestStep*height {
		p.top = s.Moved(p.top, distance)
	} else {
		p.top = s.AnchorAt(p.scroll)
	}
	p.top = s.LayOutView(p.top, height)
	p.height = s.Height()
	p.scroll = s.HeightOf(p.top)
	p.settled = p.scroll
}

// positionAt returns the place in view that is nearest to a point in the window.
func (p *page) positionAt(at image.Point) document.Position {
	at = at.Sub(p.viewport.Min)
	at.Y = min(max(at.Y, -p.viewport.Dy()), 2*p.viewport.Dy())
	return p.doc.PositionAt(at.X, p.doc.Moved(p.top, at.Y))
}
