//go:build unix

package console

func fromCodePage([]byte) (text []byte, ok bool) { return nil, false }
