package gioui

import (
	"image"

	"gioui.org/io/pointer"
	"gioui.org/op/clip"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/content"
	"github.com/ring-mcp/ring-mcp/internal/tabs"
	"github.com/ring-mcp/ring-mcp/internal/typeset"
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

	fittedTo   fit // what sheet and optionList were made for
	sheet      *sheet
	optionList optionList

	scroller        // of the sheet
	top      anchor // of the view, as last drawn
	settled  int    // and the scroll that stood for it

	optionScroll scroller
	followCursor bool // scroll the cursor's option into view

	selection selection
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
		p.top = anchor{}
	} else if !p.isCut || !p.wasDrawn {
		return
	}
	parsed, isCut := contentOf(p.tab, p.read, !p.wasDrawn)
	p.content = &parsed
	p.isCut = isCut
	p.parsedAs = mode
	p.selection = selection{}
	p.fittedTo = fit{}
	p.widthAt = unit.Metric{}
}

// fitPage makes the page's sheet and options, unless it has them at this width.
func (v *View) fitPage(p *page, width int) {
	p.parse()
	if to := (fit{width, v.Metric, v.palette}); to != p.fittedTo {
		p.fittedTo = to
		p.sheet = v.newSheet(*p.content, p.parsedAs, width)
		p.optionList = v.newOptionList(p.tab.Request, p.parsedAs, width)
		p.top.piece = min(p.top.piece, len(p.sheet.pieces)-1)
		p.top.offset = min(p.top.offset, p.sheet.laidOut(p.top.piece).height)
	}
}

func (p *page) scrollerOf(scrollbar target) *scroller {
	return choose(scrollbar.index == 0, &p.scroller, &p.optionScroll)
}

// scrollPages scrolls the message, and past its end the options.
func (p *page) scrollPages(n int) {
	if n > 0 && p.scroll >= p.overflow() || n < 0 && p.optionScroll.scroll > 0 && p.scroll <= 0 {
		p.optionScroll.scroll += n * p.optionScroll.screenful()
	} else {
		p.scroll += n * p.screenful()
	}
}

// settle turns the scroll that input asked for into a view of laid-out pieces.
// A step goes its true distance, so that no line is passed over. A leap goes by the estimates.
func (p *page) settle() {
	const longestStep = 3 // screenfuls
	s, height := p.sheet, p.viewport.Dy()
	if distance := p.scroll - p.settled; max(distance, -distance) <= longestStep*height {
		p.top.offset += distance
	} else {
		p.top = s.anchorAt(p.scroll)
	}
	p.top = s.settle(p.top, height)
	p.height = s.stack()
	p.scroll = s.heightOf(p.top)
	p.settled = p.scroll
}

// placeAt returns the place in view that is nearest to a point in the window.
func (p *page) placeAt(at image.Point) place {
	at = at.Sub(p.viewport.Min)
	at.Y = min(max(at.Y, -p.viewport.Dy()), 2*p.viewport.Dy())
	return p.sheet.placeAt(at.X, p.sheet.moved(p.top, at.Y))
}

func (v *View) drawSheet(p *page, viewport image.Rectangle) {
	overflows := p.sheet.heightUpTo(viewport.Dy()+1) > viewport.Dy()
	if overflows && p.tab.Permission {
		defer v.drawOutOfSight(p, cutBottom(&viewport, v.Dp(signHeight))) // once the scroll is settled
	}
	viewport.Max.Y = max(viewport.Max.Y, viewport.Min.Y)
	p.viewport = viewport
	p.settle()
	if viewport.Empty() {
		return
	}
	visible := viewport.Sub(p.origin())
	v.zone(target{kind: onText, tab: p.tab}, rect(0, 0, visible.Dx(), p.height).Add(p.origin()).Intersect(viewport), pointer.CursorText)
	clipping := clip.Rect(narrowed(viewport, -v.Dp(margin))).Push(v.ops)
	for _, piece := range p.sheet.across(visible) {
		v.drawMarks(p, piece)
	}
	links := 0
	for i, piece := range p.sheet.across(visible) { // after all marks, as tall letters overhang their piece
		v.drawFigures(p, piece)
		v.drawTexts(p, i)
		v.drawLinks(p, piece, &links)
	}
	clipping.Pop()
	v.drawScrollbar(&p.scroller, target{kind: onScrollbar, tab: p.tab})
}

func (v *View) drawMarks(p *page, piece *piece) {
	origin := p.origin().Add(image.Pt(0, piece.top))
	visible := narrowed(rect(origin.X, origin.Y, p.viewport.Dx(), piece.height).Intersect(p.viewport), -v.Dp(margin))
	defer clip.Rect(visible).Push(v.ops).Pop()
	for i := range piece.drawing.marks {
		m := &piece.drawing.marks[i]
		switch box := m.box.Add(origin); {
		case !box.Overlaps(visible):
		case m.icon != nil:
			v.icon(m.icon, box.Min.X, box, m.ink)
		default: // a long box is cut down to what can be seen of it
			v.rounded(box.Intersect(visible.Inset(-2*m.corner)), m.corner, m.ink)
		}
	}
}

func (v *View) drawTexts(p *page, index int) {
	piece := &p.sheet.pieces[index]
	origin := p.origin().Add(image.Pt(0, piece.top))
	visible := p.viewport.Sub(origin)
	for i := range piece.drawing.passages {
		if text := &piece.drawing.passages[i]; text.box.Overlaps(visible) {
			at := text.box.Min.Add(origin)
			for _, box := range p.selection.boxes(place{index, i, 0}, text, visible) {
				v.fill(box.Add(at), v.selection)
			}
			v.paragraph(text.Paragraph, at, p.viewport)
		}
	}
	for _, text := range piece.drawing.captions {
		if text.box.Overlaps(visible) {
			v.paragraph(text.Paragraph, text.box.Min.Add(origin), p.viewport)
		}
	}
}

// drawLinks counts the links that it draws.
func (v *View) drawLinks(p *page, piece *piece, count *int) {
	for _, l := range piece.drawing.links {
		box := l.box.Add(p.origin()).Add(image.Pt(0, piece.top))
		if !box.Overlaps(p.viewport) {
			continue
		}
		if v.zone(target{kind: onLink, tab: p.tab, index: *count, url: l.url}, box.Intersect(p.viewport), pointer.CursorPointer) {
			v.fill(rect(box.Min.X, box.Max.Y-v.Dp(3), box.Dx(), v.line()), v.link)
		}
		*count++
	}
}
