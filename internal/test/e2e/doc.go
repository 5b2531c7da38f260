// Package e2e tests the built programs together, as a user runs them.
// Every test file here needs the build tag "desktop", which scripts/test.sh sets.
package e2e
