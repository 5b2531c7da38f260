VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS := -s -w -X github.com/ring-mcp/ring-mcp/internal/ring.Release=$(VERSION)
# Without this flag a console flashes up with the window.
UI_LDFLAGS := $(if $(filter windows,$(shell go env GOOS)),-H windowsgui)
GOLANGCI := .tools/golangci-lint
# "$(WITH) JOB -- COMMAND" runs the command as if the packages of that job were installed.
WITH := scripts/with-packages.sh

.PHONY: help build demo test test-terminals test-webkit test-race lint runtime-libraries

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-15s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build the programs into bin/
	CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)' -o bin/ ./cmd/ring-mcp ./cmd/ring-mcp-phone
	$(WITH) build -- go build -trimpath -ldflags '$(LDFLAGS) $(UI_LDFLAGS)' -o bin/ ./cmd/ring-mcp-ui

demo: build ## Ring three times through the MCP server and print the answers
	@$(WITH) $(if $(DISPLAY)$(WAYLAND_DISPLAY),runtime,demo) -- scripts/demo.sh

test: ## Run every test, on the real programs
	@$(WITH) test -- $(MAKE) --no-print-directory phone-tools
	$(WITH) --apart test -- scripts/test.sh $(TESTFLAGS) ./...

test-terminals: ## Go to the terminal in the real kitty, Konsole and GNOME Terminal
	$(WITH) --apart test kitty konsole gnome-terminal -- scripts/test.sh -tags desktop,terminals -run '^Test(Kitty|Konsole|GnomeTerminal)$$' ./internal/test/e2e

test-webkit: ## Run the main jobs of the phone's page in WebKit
	@$(WITH) test -- $(MAKE) --no-print-directory phone-tools
	$(WITH) --apart test webkit2gtk-driver -- scripts/test.sh -run '^TestPhone(Answers|Allows|Decides|Keeps.*Discarded|Loses|Pair.*(Terminal|Release)|Says|Shows|Tabs|Takes)' ./internal/test/e2e -webkit

test-race: ## Run them with the race detector, in the programs too
	@$(MAKE) --no-print-directory test TESTFLAGS=-race

lint: $(GOLANGCI) ## Run the linters, and go vet for all three systems
	$(WITH) build -- $(GOLANGCI) run
	$(WITH) build -- go vet ./...
	$(WITH) build -- go vet -tags desktop ./...
	GOOS=windows go vet -tags desktop ./...
	scripts/vet-darwin.sh
	git ls-files -z '*.sh' .ci/run | $(WITH) shellcheck -- xargs -0 shellcheck

# An installed window needs these for good. A desktop has them already.
install: $(if $(DESTDIR),,runtime-libraries)
runtime-libraries:
	@scripts/install-packages.sh runtime

$(GOLANGCI): tools/golangci-lint/go.mod
	cd tools/golangci-lint && go build -o $(CURDIR)/$@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint

-include packaging/packaging.mk internal/test/bench/bench.mk
