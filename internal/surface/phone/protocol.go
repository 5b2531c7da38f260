package phone

import (
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
)

// These are the messages between the machine and the page, as JSON inside
// pairing.Seal. types.js in package phonepage describes the same.

// version is that of the messages. The page says so if a machine has another.
const version = 1

// A note is what the page sends: an ask for the list, word of writing, or an answer.
type note struct {
	// ID is random. Each is acted on once.
	ID string `json:"id"`
	// Want names, in an ask, the ticket of a ring whose body the page lacks.
	Want string `json:"want"`
	// Writing names the ticket of a ring whose countdown is to wait.
	Writing string  `json:"writing"`
	Answer  *answer `json:"answer"`
}

type answer struct {
	// Ticket binds the answer to one opening of one ring, with the content that was shown.
	Ticket string `json:"ticket"`
	// Ring is its id, by which the history keeps an answer that came late.
	Ring     string   `json:"ring"`
	Dismiss  bool     `json:"dismiss"`
	Selected []string `json:"selected"`
	Text     string   `json:"text"`
}

// A list is all that the machine ever sends.
type list struct {
	Version int `json:"version"`
	// Asks holds the ids of the latest asks. A page believes the rings only if
	// its own is there, and Serial is higher than the last that it saw.
	Asks   []string `json:"asks"`
	Serial int64    `json:"serial"`
	Rings  []head   `json:"rings"`
	// More counts the rings that were left out.
	More     int       `json:"more,omitempty"`
	Receipts []receipt `json:"receipts,omitempty"`
	Ended    []ending  `json:"ended,omitempty"`
}

// A receipt is the daemon's verdict on an answer.
type receipt struct {
	ID      string `json:"id"`
	Refusal string `json:"refusal,omitempty"`
	// Open means that the ring can still be answered.
	Open bool `json:"open,omitempty"`
	// Unsure means that the ring has ended, perhaps with this very answer.
	Unsure bool `json:"unsure,omitempty"`
}

type ending struct {
	Ticket string `json:"ticket"`
	Why    string `json:"why"`
	// Unsure means that it may have ended with the page's answer.
	Unsure bool `json:"unsure,omitempty"`
}

// A head is a ring as one line of the list.
type head struct {
	Ticket  string `json:"ticket"`
	ID      string `json:"id"`
	Title   string `json:"title"`
	Project string `json:"project,omitempty"`
	Branch  string `json:"branch,omitempty"`
	Client  string `json:"client,omitempty"`
	Host    string `json:"host,omitempty"`
	// The times are relative, since the two ends share no clock.
	AgeMs      int64  `json:"ageMs"`
	ClosesInMs int64  `json:"closesInMs,omitempty"`
	Notice     string `json:"notice,omitempty"`
	Body       *body  `json:"body,omitempty"`
	// File is the id of an earlier list that has the body, and that the server may still keep.
	File string `json:"file,omitempty"`
}

// A body is what there is to read and to choose. It never changes.
type body struct {
	Title string `json:"title,omitempty"`
	// Prompt is what the person last told the agent.
	Prompt  string   `json:"prompt,omitempty"`
	Blocks  []block  `json:"blocks,omitempty"`
	Options []option `json:"options,omitempty"`
	Added   int      `json:"added,omitempty"`
	Removed int      `json:"removed,omitempty"`

	Single    bool `json:"single,omitempty"`
	TakesText bool `json:"takesText,omitempty"`
	IsNotice  bool `json:"isNotice,omitempty"`
	CanSkip   bool `json:"canSkip,omitempty"`
	// TakesNone means that no option need be picked.
	TakesNone  bool `json:"takesNone,omitempty"`
	Permission bool `json:"permission,omitempty"`
	// Decides means that the options are buttons, each with its effect.
	Decides bool `json:"decides,omitempty"`
	IsPlan  bool `json:"isPlan,omitempty"`
	// Limit says what cannot be read or done on the phone.
	Limit string `json:"limit,omitempty"`
}

type option struct {
	// Value is what an answer names, and Label what is shown.
	Value       string      `json:"value"`
	Label       string      `json:"label"`
	Description string      `json:"description,omitempty"`
	Effect      ring.Effect `json:"effect,omitempty"`
}

type block struct {
	Kind   string       `json:"kind"` // text, heading, code, diff, rule, table or picture
	Within []container  `json:"within,omitempty"`
	Text   []span       `json:"text,omitempty"`
	Level  int          `json:"level,omitempty"`
	Tone   content.Tone `json:"tone,omitempty"`
	Label  string       `json:"label,omitempty"`
	Rows   [][][]span   `json:"rows,omitempty"`
	Aligns []string     `json:"aligns,omitempty"`
	Lines  []line       `json:"lines,omitempty"`
	// Picture is a PNG or a JPEG, as Type says.
	Picture []byte `json:"picture,omitempty"`
	Type    string `json:"type,omitempty"`
}

// A container is a quote or a list item. First is set on its first block.
type container struct {
	Quote  bool   `json:"quote,omitempty"`
	Marker string `json:"marker,omitempty"`
	First  bool   `json:"first,omitempty"`
}

type span struct {
	Text string `json:"t"`
	// Style has a letter for each that applies: bold, italic, code, struck, marked.
	Style string `json:"s,omitempty"`
	URL   string `json:"url,omitempty"`
}

type line struct {
	// Sign is a space, - or +, or empty for a line about the diff.
	Sign   string `json:"sign,omitempty"`
	Number int    `json:"n,omitempty"`
	Text   []span `json:"text,omitempty"`
}
