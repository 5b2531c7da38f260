package phone

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/sys/idle"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// lockLimit is how long the run before this one may take to leave.
const lockLimit = 3 * time.Second

// Run serves the paired phone until the user's spool has no ring left.
func Run(ctx context.Context) error {
	paired, err := pairing.Load()
	if err != nil {
		return err
	}
	cache, err := config.CacheDir()
	if err != nil {
		return err
	}
	kept := &store{path: filepath.Join(cache, "state", "phone.json")}
	if err := os.MkdirAll(filepath.Dir(kept.path), 0o700); err != nil {
		return err
	}
	lock, err := lockPairing(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	unpaired := watchPairing(paired)
	spool, err := ipc.Open()
	if err != nil {
		return err
	}
	client := surface.Connect(spool, surface.Identity{Surface: ring.Phone, Display: config.Display()})
	defer client.Close()
	p := &phone{
		savedState: kept.load(paired.Topic(pairing.Push)), store: kept,
		pairing: paired, daemon: client, server: paired.Client(), inUseFor: inUseFor,
		isHeard: paired.IsConfirmed(), hear: paired.Hear, stayAwake: caffeinate,
		readAttachment: func(id string, index int) ([]byte, error) { return readAttachment(spool, id, index) },
	}
	p.serve(ctx, unpaired)
	return client.Err()
}

// lockPairing sees that one process speaks for a pairing, or each would call the other's rings ended.
// The lock lies beside the key, since processes that share the key may have different caches.
func lockPairing(ctx context.Context) (io.Closer, error) {
	key, _ := pairing.Path() // it has been read
	ctx, cancel := context.WithTimeout(ctx, lockLimit)
	defer cancel()
	lock := flock.New(key + ".lock")
	_, err := lock.TryLockContext(ctx, 20*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("the phone is showing the rings of another spool")
	}
	return lock, err
}

// watchPairing returns a context that ends when the key file has gone or changed.
func watchPairing(paired pairing.Pairing) context.Context {
	path, _ := pairing.Path() // it has been read
	var changes ipc.FolderWatcher
	changes.Watch(filepath.Dir(path))
	unpaired, end := context.WithCancel(context.Background())
	go func() {
		defer end()
		for now, _ := pairing.Load(); now == paired; now, _ = pairing.Load() {
			changes.Wait()
		}
	}()
	return unpaired
}

func inUseFor() time.Duration {
	idleFor, known := idle.Time()
	if !known {
		return 0
	}
	return max(0, config.ReadFile().PhoneDelay-idleFor)
}

func readAttachment(spool *ipc.Spool, id string, index int) ([]byte, error) {
	file, err := spool.OpenAttachment(id, index)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, ring.MaxFileBytes))
}
