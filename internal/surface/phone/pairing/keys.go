package pairing

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
)

// A Channel is one use of the server. Each has a topic and a key of its own, so
// that a message which is sent back, or to another topic, does not open.
type Channel string

// The channels.
const (
	ToPhone   Channel = "to phone"
	ToMachine Channel = "to machine"
	// Push is the one that the ntfy app subscribes to. It is in the clear, and says nothing.
	Push  Channel = "push"
	probe Channel = "probe"
)

// padTo hides small differences in length, such as that between Allow and Deny.
const padTo = 512

func (p Pairing) secret() []byte {
	secret, _ := base64.RawURLEncoding.DecodeString(p.Secret) // validate checks its length
	return secret
}

func (p Pairing) derive(what string, c Channel, size int) []byte {
	return must(hkdf.Key(sha256.New, p.secret(), nil, "ring-mcp phone 1 "+what+" "+string(c), size))
}

// Topic is the channel's name on the server.
func (p Pairing) Topic(c Channel) string {
	return "ring-" + hex.EncodeToString(p.derive("topic", c, 12))
}

func (p Pairing) cipher(c Channel) cipher.AEAD {
	return must(cipher.NewGCMWithRandomNonce(must(aes.NewCipher(p.derive("key", c, 32)))))
}

// Seal encrypts JSON, which it pads with spaces.
func (p Pairing) Seal(c Channel, text []byte) []byte {
	padded := bytes.Repeat([]byte{' '}, (len(text)/padTo+1)*padTo)
	copy(padded, text)
	return p.cipher(c).Seal(nil, nil, padded, nil)
}

// Open fails unless the holder of the secret sealed exactly this for that channel.
func (p Pairing) Open(c Channel, sealed []byte) ([]byte, error) {
	return p.cipher(c).Open(nil, nil, sealed, nil)
}

// must is for calls that fail only on sizes, which are constants here.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
