package gioui

import (
	"image"

	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/document"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

const (
	// A text of so many bytes is given readingWidth.
	readingBytes = 2500
	// A text of so many bytes is given the widest window, without being measured.
	longBytes = 20_000
)

// A message is what there is to read in a tab, and how it is scrolled and selected.
type message struct {
	tab  *tabs.Tab
	read attachmentReader

	content  *content.Content // nil until it is needed
	parsedAs typeset.Mode
	isCut    bool // content is only the start
	wasDrawn bool // so content may no longer be cut

	width   int         // that it asks the window for
	widthAt unit.Metric // the scale of width

	doc      *document.Document
	fittedTo fit // what doc was made for

	scroller
	top       document.Anchor // of the view, as last drawn
	topScroll int             // the scroll that top stood for
	selection document.Selection
}

type fit struct {
	width  int
	metric unit.Metric
	colors *palette
}

// parse reads the tab's text, or before it is first drawn perhaps only its start.
func (m *message) parse() {
	mode := modeOf(m.tab)
	if m.content == nil || mode != m.parsedAs {
		m.top = document.Anchor{}
	} else if !m.isCut || !m.wasDrawn {
		return
	}
	parsed, isCut := contentOf(m.tab, m.read, !m.wasDrawn)
	m.content = &parsed
	m.isCut = isCut
	m.parsedAs = mode
	m.selection = document.Selection{}
	m.fittedTo = fit{}
	m.widthAt = unit.Metric{}
}

func textLength(t *tabs.Tab) int {
	length := len(t.Message) + len(t.Details) + attachedTextLength(t)
	for _, hunk := range t.Diff.Hunks {
		length += len(hunk.Text)
	}
	return length
}

// windowWidth is what the message asks of the window.
func (m *message) windowWidth(c *canvas) int {
	m.parse()
	if m.widthAt == c.Metric {
		return m.width
	}
	width := c.Dp(Width)
	if textLength(m.tab) > readingBytes {
		width = c.Dp(readingWidth)
	}
	if textLength(m.tab) > longBytes {
		width = c.Dp(widest)
	} else {
		width = max(width, c.documentStyle(m.parsedAs).WidthFor(m.content.Blocks)+2*c.Dp(margin))
	}
	m.width, m.widthAt = min(width, c.Dp(widest)), c.Metric
	return m.width
}

// fitTo makes the document, unless it has one for this width and look.
func (m *message) fitTo(c *canvas, width int) {
	m.parse()
	if to := (fit{width, c.Metric, c.palette}); to != m.fittedTo {
		m.fittedTo = to
		m.doc = document.New(*m.content, c.documentStyle(m.parsedAs), width)
		m.top = m.doc.Nearest(m.top)
	}
}

// followScroll lays out what the scroll brings into view. A short distance is measured
// exactly, so that no line is passed over. A long one goes by the chunks' estimated heights.
func (m *message) followScroll() {
	const longestStep = 3 // screenfuls
	height := m.viewport.Dy()
	if distance := m.scroll - m.topScroll; max(distance, -distance) <= longestStep*height {
		m.top = m.doc.Moved(m.top, distance)
	} else {
		m.top = m.doc.AnchorAt(m.scroll)
	}
	m.top = m.doc.LayOutView(m.top, height)
	m.height = m.doc.Height()
	m.scroll = m.doc.HeightOf(m.top)
	m.topScroll = m.scroll
}

// positionAt returns the position in view that is nearest to a point in the window.
func (m *message) positionAt(at image.Point) document.Position {
	at = at.Sub(m.viewport.Min)
	at.Y = min(max(at.Y, -m.viewport.Dy()), 2*m.viewport.Dy())
	return m.doc.PositionAt(at.X, m.doc.Moved(m.top, at.Y))
}

// selectAt starts a selection with so many presses in quick succession.
func (m *message) selectAt(at image.Point, presses int) {
	m.selection = m.doc.SelectAround(m.positionAt(at), presses)
}

// selectTo extends the selection, and scrolls if the pointer has left the view.
func (m *message) selectTo(at image.Point) {
	m.scroll += min(0, at.Y-m.viewport.Min.Y) + max(0, at.Y-m.viewport.Max.Y)
	m.selection.To = m.positionAt(at)
}

func (m *message) selectedText() string { return m.doc.TextOf(m.selection) }

func (m *message) figures() (figures []figure) {
	for _, b := range m.content.Blocks {
		for _, each := range b.Pictures {
			figures = append(figures, figure{Picture: each, tab: m.tab})
		}
	}
	return figures
}
