// Package bench times Ring beside its peers, and its commands on small and
// large inputs. It holds only benchmarks: run them with `make bench`.
package bench
