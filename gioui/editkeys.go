package gioui

import (
	"runtime"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/window/editor"
)

// A motion is a distance from the caret: one unit forward, or for a step of -1 back.
type motion struct {
	unit editor.Unit
	step int
}

// An editingKeys table says how far each key moves the caret, and with Shift selects, or how much it deletes.
type editingKeys struct{ moves, deletes map[chord]motion }

var pcKeys = editingKeys{
	moves: map[chord]motion{
		{key.NameLeftArrow, key.ModCtrl}:  {editor.Word, -1},
		{key.NameRightArrow, key.ModCtrl}: {wordAhead(), 1},
		{key.NameUpArrow, key.ModCtrl}:    {editor.Paragraph, -1},
		{key.NameDownArrow, key.ModCtrl}:  {editor.Paragraph, 1},
		{key.NameHome, key.ModCtrl}:       {editor.Everything, -1},
		{key.NameEnd, key.ModCtrl}:        {editor.Everything, 1},
	},
	deletes: map[chord]motion{
		{key.NameDeleteBackward, key.ModCtrl}:                {editor.Word, -1},
		{key.NameDeleteForward, key.ModCtrl}:                 {wordAhead(), 1},
		{key.NameDeleteBackward, key.ModCtrl | key.ModShift}: {editor.ParagraphEdge, -1},
		{key.NameDeleteForward, key.ModCtrl | key.ModShift}:  {editor.ParagraphEdge, 1},
	},
}

// wordAhead is where Ctrl+Right stops.
func wordAhead() editor.Unit {
	if runtime.GOOS == "windows" {
		return editor.WordStart
	}
	return editor.Word
}

var macKeys = editingKeys{
	moves: map[chord]motion{
		{key.NameLeftArrow, key.ModAlt}:      {editor.Word, -1},
		{key.NameRightArrow, key.ModAlt}:     {editor.Word, 1},
		{key.NameUpArrow, key.ModAlt}:        {editor.Paragraph, -1},
		{key.NameDownArrow, key.ModAlt}:      {editor.Paragraph, 1},
		{key.NameLeftArrow, key.ModCommand}:  {editor.RowEdge, -1},
		{key.NameRightArrow, key.ModCommand}: {editor.RowEdge, 1},
		{key.NameUpArrow, key.ModCommand}:    {editor.Everything, -1},
		{key.NameDownArrow, key.ModCommand}:  {editor.Everything, 1},
		{"A", key.ModCtrl}:                   {editor.ParagraphEdge, -1},
		{"E", key.ModCtrl}:                   {editor.ParagraphEdge, 1},
		{"B", key.ModCtrl}:                   {editor.Letter, -1},
		{"F", key.ModCtrl}:                   {editor.Letter, 1},
		{"P", key.ModCtrl}:                   {editor.Rows, -1},
		{"N", key.ModCtrl}:                   {editor.Rows, 1},
	},
	deletes: map[chord]motion{
		{key.NameDeleteBackward, key.ModAlt}:     {editor.Word, -1},
		{key.NameDeleteForward, key.ModAlt}:      {editor.Word, 1},
		{key.NameDeleteBackward, key.ModCommand}: {editor.RowEdge, -1},
		{"H", key.ModCtrl}:                       {editor.Letter, -1},
		{"D", key.ModCtrl}:                       {editor.Letter, 1},
		{"K", key.ModCtrl}:                       {editor.ParagraphEdge, 1},
	},
}

var commonKeys = editingKeys{
	moves: map[chord]motion{
		{key.NameLeftArrow, 0}:  {editor.Letter, -1},
		{key.NameRightArrow, 0}: {editor.Letter, 1},
		{key.NameUpArrow, 0}:    {editor.Rows, -1},
		{key.NameDownArrow, 0}:  {editor.Rows, 1},
		{key.NameHome, 0}:       {editor.RowEdge, -1},
		{key.NameEnd, 0}:        {editor.RowEdge, 1},
	},
	deletes: map[chord]motion{
		{key.NameDeleteBackward, 0}:            {editor.Letter, -1},
		{key.NameDeleteBackward, key.ModShift}: {editor.Letter, -1},
		{key.NameDeleteForward, 0}:             {editor.Letter, 1},
	},
}

// apply reports whether the table has that key.
func (keys editingKeys) apply(f *field, e chord) bool {
	if m, ok := keys.deletes[e]; ok {
		f.Delete(m.unit, m.step)
		return true
	}
	m, ok := keys.moves[chord{e.name, e.modifiers &^ key.ModShift}]
	if !ok {
		return false
	}
	if (e.name == key.NameLeftArrow || e.name == key.NameRightArrow) && f.RunsFromRight() {
		m.step = -m.step
	}
	f.Move(m.unit, m.step, e.modifiers.Contain(key.ModShift))
	return true
}

// editKey handles a key that moves, deletes, copies or undoes in the field.
func (v *View) editKey(gtx layout.Context, e chord) {
	f := v.field()
	systemKeys := pcKeys
	if isMacOS {
		systemKeys = macKeys
	}
	switch {
	case commonKeys.apply(f, e), systemKeys.apply(f, e):
	case e == chord{"A", key.ModShortcut}:
		f.Select(0, f.Len())
	case e == chord{"C", key.ModShortcut} && f.hasSelection():
		copyText(gtx, f.Selected())
	case e == chord{"X", key.ModShortcut} && f.hasSelection():
		copyText(gtx, f.Selected())
		f.Delete(editor.Letter, 1)
	case e == chord{"Z", key.ModShortcut}:
		f.Undo()
	case e == chord{"Z", key.ModShortcut | key.ModShift}:
		f.Redo()
	}
	v.model.Write(f.Text(), gtx.Now)
}
