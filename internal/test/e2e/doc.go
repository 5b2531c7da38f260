// Package e2e tests the built programs together, as a user runs them.
package e2e
