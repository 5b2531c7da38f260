package pairing

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// memoryName is beside the key and not in the cache, whose loss must not make a pairing new again.
const memoryName = "phone.last"

// A Memory is what is known of the last pairing, and outlasts it. It holds no secret.
type Memory struct {
	Machine, Name, Server, Page string
	// Topic names the pairing that the times belong to.
	Topic string
	// Heard is when its page last sent anything, and Tested when that last answered a test ring.
	Heard, Tested time.Time `json:",omitzero"`
}

func memoryPath() string {
	key, _ := Path() // without a config folder there is no pairing either
	return filepath.Join(filepath.Dir(key), memoryName)
}

func readMemory() (m Memory) {
	data, _ := os.ReadFile(memoryPath())
	if json.Unmarshal(data, &m) != nil {
		return Memory{}
	}
	return m
}

// Earlier is what a new pairing starts from: the one in force, or else what is left of the last.
func Earlier() Pairing {
	if p, err := Load(); err == nil {
		return p
	}
	m := readMemory()
	return Pairing{Machine: m.Machine, Name: m.Name, Server: m.Server, Page: m.Page}
}

// Memory returns what is known of this pairing's phone.
func (p Pairing) Memory() Memory {
	if m := readMemory(); m.Topic == p.Topic(Push) {
		return m
	}
	return Memory{Machine: p.Machine, Name: p.Name, Server: p.Server, Page: p.Page, Topic: p.Topic(Push)}
}

func (m Memory) save() error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return atomicfile.Write(memoryPath(), append(data, '\n'))
}

// IsConfirmed reports whether a phone is known to have the key.
func (p Pairing) IsConfirmed() bool { return !p.NeedsConfirming || !p.Memory().Heard.IsZero() }

// Hear notes that the page sent a message at that time, which may have answered a test ring.
func (p Pairing) Hear(at time.Time, passesTest bool) {
	m := p.Memory()
	if at.After(m.Heard) {
		m.Heard = at
	}
	if passesTest {
		m.Tested = time.Now()
	}
	_ = m.save() // the page is heard again at its next visit
}

func (p Pairing) hearIn(m ntfy.Message) bool {
	_, err := p.Open(ToMachine, m.Data)
	if err == nil {
		p.Hear(time.Now().Add(-m.Age), false)
	}
	return err == nil
}

// CatchUp hears what the page has sent while nothing listened, if the server still has it.
func (p Pairing) CatchUp(ctx context.Context) error {
	return p.Client().Poll(ctx, p.Topic(ToMachine), "", func(m ntfy.Message) { p.hearIn(m) })
}

// AwaitPage returns when the page has been heard from, the key has been replaced, or ctx ends.
func (p Pairing) AwaitPage(ctx context.Context) error {
	listening, stop := context.WithCancel(ctx)
	defer stop()
	isHeard := false
	for start := time.Now(); ; {
		err := p.Client().Listen(listening, p.Topic(ToMachine), "", func() {}, func(m ntfy.Message) {
			if now, _ := Load(); now != p {
				stop()
			} else if p.hearIn(m) {
				isHeard = true
				stop()
			}
		})
		select {
		case <-time.After(ntfy.Pause(err, time.Since(start))):
		case <-listening.Done():
			if isHeard || ctx.Err() != nil {
				return ctx.Err()
			}
			return errors.New("this key has been replaced or forgotten in the meantime")
		}
	}
}
