package sysfont

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/go-text/typesetting/font/opentype"
)

// A directory is a font's list of tables, whose places the shaping library does not give out.
type directory struct {
	file    io.ReaderAt
	records map[string]int64 // where each table's entry lies
	taken   []int64
}

// The parts of an entry.
const (
	offsetAt, lengthAt = 8, 12
	recordSize         = 16
)

func readDirectory(file io.ReaderAt, index int) *directory {
	d := &directory{file: file, records: map[string]int64{}}
	var start int64
	if tagAt(file, 0) == "ttcf" {
		start = uint32At(file, 12+4*int64(index))
	}
	if tagAt(file, start) == "wOFF" { // its tables are compressed
		return d
	}
	for i := range uint16At(file, start+4) {
		record := start + 12 + recordSize*i
		d.records[tagAt(file, record)] = record
	}
	return d
}

func (d *directory) size(tag string) int64 {
	if record, ok := d.records[tag]; ok {
		return uint32At(d.file, record+lengthAt)
	}
	return 0
}

// overrunsFile reports whether a table ends past the file's end. The shaping library would make room for all of it.
func (d *directory) overrunsFile() bool {
	for tag, record := range d.records {
		end := uint32At(d.file, record+offsetAt) + d.size(tag)
		if _, err := d.file.ReadAt(make([]byte, 1), end-1); err != nil && d.size(tag) > 0 {
			return true
		}
	}
	return false
}

// take returns a table, or nil, and leaves it out of the rest.
func (d *directory) take(tag string) *io.SectionReader {
	record, ok := d.records[tag]
	if !ok {
		return nil
	}
	d.taken = append(d.taken, record)
	return io.NewSectionReader(d.file, uint32At(d.file, record+offsetAt), d.size(tag))
}

// rest is the file, in which each table that was taken seems to be empty.
func (d *directory) rest() opentype.Resource { return io.NewSectionReader(d, 0, math.MaxUint32) }

func (d *directory) ReadAt(data []byte, offset int64) (int, error) {
	n, err := d.file.ReadAt(data, offset)
	within := func(place int64) int64 { return min(max(0, place-offset), int64(n)) }
	for _, record := range d.taken {
		clear(data[within(record+lengthAt):within(record+recordSize)])
	}
	return n, err
}

// uint32At is 0 past the end.
func uint32At(r io.ReaderAt, offset int64) int64 {
	var data [4]byte
	_, _ = r.ReadAt(data[:], offset)
	return int64(binary.BigEndian.Uint32(data[:]))
}

func uint16At(r io.ReaderAt, offset int64) int64 { return uint32At(r, offset) >> 16 }

func tagAt(r io.ReaderAt, offset int64) string { return opentype.Tag(uint32At(r, offset)).String() }
