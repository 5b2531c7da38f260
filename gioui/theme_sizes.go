package gioui

import (
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/window/document"
)

// The window. Its width grows for code, tables and long texts.
const (
	Width        unit.Dp = 500
	readingWidth unit.Dp = document.ReadingWidth + 2*margin
	widest       unit.Dp = 880

	leastWidth, leastHeight unit.Dp = 400, 360 // that it can be given by hand
	roomyHeight             unit.Dp = 520      // how far a new ring may grow it again after that
	leastQuestion           unit.Dp = 120      // that it then keeps for the message and the options
	zoomedHeight            unit.Dp = 460      // text grows only while the monitor has room for this

	fixedWidth, fixedHeight unit.Dp = 640, 560 // leave room for later rings in a window that cannot grow
	leastEdgeHeight         unit.Dp = 240      // below that of any tab: the system applies it to the content's sizes too
	anySize                 unit.Dp = 10_000

	edgeWidth, cornerWidth unit.Dp = 5, 17 // of what is dragged to resize it
)

// Spacing and shapes that all parts share.
const (
	margin    unit.Dp = 20               // beside the content
	padding   unit.Dp = document.Padding // inside a box
	gap       unit.Dp = 12
	mediumGap unit.Dp = 8
	smallGap  unit.Dp = document.SmallGap
	tinyGap   unit.Dp = 4

	radius      unit.Dp = document.Radius
	smallRadius unit.Dp = 6
	chipRadius  unit.Dp = document.ChipRadius

	hairline      unit.Dp = 1
	iconSize      unit.Dp = document.IconSize
	dotSize       unit.Dp = 7
	chipHeight    unit.Dp = 18
	keycapPadding unit.Dp = 10 // both sides together
	rowHeight     unit.Dp = 40 // of an option or a field with one line
)

// Scrolling and the pointer.
const (
	scrollStep     unit.Dp = 48
	clickSlack     unit.Dp = 4 // how far the pointer may move within a click
	scrollbarWidth unit.Dp = 5
	leastScrollbar unit.Dp = 28
	thinThumbWidth unit.Dp = 4 // in the field and in a menu, where it cannot be dragged
)

// The bars above the message.
const (
	titleBarHeight unit.Dp = 42
	titleBarInset  unit.Dp = 14
	mistakesHeight unit.Dp = 50

	stripHeight      unit.Dp = 35
	widestTabText    unit.Dp = 128
	narrowestTabText unit.Dp = 84

	originHeight unit.Dp = 38
	originInset  unit.Dp = 10 // above its first line
	originLine   unit.Dp = 22
	// originReserve is kept on the first line for the age, the copy button and the
	// terminal's name, so that the layout stays when they come or change.
	originReserve unit.Dp = 190
)

// Around the message.
const (
	underlineRise    unit.Dp = 3 // of a link, from the foot of its line
	outOfSightHeight unit.Dp = 24
)

// Pictures, and the thumbnails of pasted files.
const (
	checkerSize unit.Dp = 8 // behind what is transparent

	thumbnailHeight unit.Dp = 40 // with its name and its cross
	thumbnailsInset unit.Dp = 10
	previewWidth    unit.Dp = 52
	previewInset    unit.Dp = 5
	crossWidth      unit.Dp = 28
	leastNameWidth  unit.Dp = 70 // with less, a picture is shown without its name
)

// The options and the field.
const (
	sharedRowWidth unit.Dp = 500 // the least in which options go side by side
	leastMessage   unit.Dp = 160 // that the options leave to a message that does not fit

	tickGap        unit.Dp = 10 // after an option's circle or box
	emptyTickLine  unit.Dp = 1.4
	pickedTickLine unit.Dp = 4.6

	caretRoom      unit.Dp = 2 // before an empty field's prompt
	emptyLineWidth unit.Dp = 4 // of its selection
)

// Buttons and menus.
const (
	footerHeight     unit.Dp = 70
	buttonHeight     unit.Dp = 36
	buttonInset      unit.Dp = 14
	buttonKeyGap     unit.Dp = 7
	answerWidth      unit.Dp = 110 // at least
	allowWidth       unit.Dp = 136 // at least, so that it stays put when its key changes
	widestButtonText unit.Dp = 130 // so that two buttons fit in the narrowest window

	barButtonHeight unit.Dp = 28
	barButtonInset  unit.Dp = 7
	iconButtonSize  unit.Dp = 24

	leastMenu     unit.Dp = 150
	menuRowHeight unit.Dp = 32
	menuInset     unit.Dp = 5
	menuItemInset unit.Dp = 10
	menuShadow    unit.Dp = 14
)
