// Package hangup tells when the client that reads our output has gone, even
// if it was killed and sent no signal.
package hangup
