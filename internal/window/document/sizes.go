package document

// Sizes that the rest of the window shares. All sizes are in device-independent pixels.
const (
	// ReadingWidth suits a long text.
	ReadingWidth = 680
	// Padding is inside a box.
	Padding    = 12
	SmallGap   = 6
	Radius     = 8
	ChipRadius = 4
	IconSize   = 16
)

const (
	gap       = 12
	mediumGap = 8
	tinyGap   = 4
)

// Text, code and tables.
const (
	blockGap   = 10
	headingGap = 14 // above one
	lineGap    = 3  // between list items, and below a heading
	titleGap   = 5  // above a first paragraph

	itemIndent    = 22
	quoteIndent   = 14
	quoteBarWidth = 3

	codeInset    = 8  // above and below the lines of a box
	ruleInset    = 6  // above and below the line under its heading
	signWidth    = 16 // of a diff's + or -, with the space after it
	wordRadius   = 3  // behind a changed word
	wrapMarkSize = 4
	wrapMarkGap  = 2 // before it, in place of a sign

	columnGap   = 16
	cellInset   = 5
	leastColumn = 40
	kerningRoom = 2
)

// Pictures.
const (
	tallestFigure = 280
	// A frame has room for a caption and a click, however small its picture.
	leastFrameWidth, leastFrameHeight = 120, 40
	figureGap                         = SmallGap // as between options, which often stand for the pictures above them
)
