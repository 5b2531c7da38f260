package link

import (
	"io"
	"os"
)

// chunkSize lets other messages through between the parts of a file.
const chunkSize = 256 << 10

// A chunk is a part of one of a ring's files, which is named only by its position.
type chunk struct {
	File   int    `json:"file"`
	Offset int64  `json:"offset"`
	Data   []byte `json:"data,omitempty"`
}

// A download asks the other end for a ring's files, one chunk at a time, so
// that no more can come than the sizes that were announced.
type download struct {
	id    string
	sizes []int64
	// files holds nil for one that the other end could not read.
	files [][]byte
	index int
}

func newDownload(id string, sizes []int64) *download {
	return &download{id: id, sizes: sizes, files: make([][]byte, len(sizes))}
}

// fetchNext asks for the next chunk, or reports that there is none left.
func (d *download) fetchNext(c *conn) (done bool) {
	for ; d.index < len(d.sizes); d.index++ {
		if have := int64(len(d.files[d.index])); have < d.sizes[d.index] {
			c.Send(message{Kind: fetch, ID: d.id, Chunk: chunk{File: d.index, Offset: have}})
			return false
		}
	}
	return true
}

// add takes a chunk and asks for the next. One that was not asked for is passed over.
func (d *download) add(c *conn, part chunk) (done bool) {
	file := &d.files[d.index]
	switch have := int64(len(*file)); {
	case part.File != d.index || part.Offset != have:
		return false
	case len(part.Data) == 0 || have+int64(len(part.Data)) > d.sizes[d.index]:
		*file = nil
		d.index++
	default:
		*file = append(*file, part.Data...)
	}
	return d.fetchNext(c)
}

func (d *download) isMissing(i int) bool { return int64(len(d.files[i])) != d.sizes[i] }

// sendChunk replies to fetch, with no data if the file cannot be read.
func sendChunk(c *conn, asked message, open func() (*os.File, error)) {
	part := chunk{File: asked.Chunk.File, Offset: asked.Chunk.Offset}
	if file, err := open(); err == nil {
		part.Data, _ = io.ReadAll(io.NewSectionReader(file, part.Offset, chunkSize))
		_ = file.Close()
	}
	c.Send(message{Kind: fetched, ID: asked.ID, Chunk: part})
}
