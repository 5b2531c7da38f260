PREFIX ?= $(HOME)/.local
GORELEASER := .tools/goreleaser
ACTIONLINT := .tools/actionlint
NOTICES := .tools/documents/THIRD-PARTY-NOTICES
EXE = $(shell go env GOEXE)
# The Linux architecture that this machine is not, and its compiler.
FOREIGN := $(if $(filter aarch64 arm64,$(shell uname -m)),amd64,arm64)
FOREIGN_GCC := $(if $(filter arm64,$(FOREIGN)),gcc-aarch64-linux-gnu,gcc-x86-64-linux-gnu)
export RING_CROSS_LIBS := $(CURDIR)/.tools/cross

.PHONY: install uninstall dist release macos-ui test-channels lint-packaging phone-tools cross-compiler

# Setup belongs to a user, so it is left out under sudo and when staging a package.
install: build ## Install into ~/.local/bin (or PREFIX) and run setup
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 bin/ring-mcp$(EXE) bin/ring-mcp-ui$(EXE) bin/ring-mcp-phone$(EXE) '$(DESTDIR)$(PREFIX)/bin'
	ln -sf ring-mcp$(EXE) '$(DESTDIR)$(PREFIX)/bin/ring-mcp-setup$(EXE)'
	@$(if $(DESTDIR)$(SUDO_USER),echo 'Now run ring-mcp-setup as your own user.','$(PREFIX)/bin/ring-mcp' setup)

uninstall: ## Undo make install
	$(if $(DESTDIR)$(SUDO_USER),,'$(PREFIX)/bin/ring-mcp' uninstall)
	cd '$(DESTDIR)$(PREFIX)/bin' && rm -f ring-mcp$(EXE) ring-mcp-ui$(EXE) ring-mcp-phone$(EXE) ring-mcp-setup$(EXE)

dist: RELEASE_FLAGS := --snapshot
dist: ## Build a snapshot of every package into dist/
dist release: cross-compiler $(GORELEASER)
	$(GORELEASER) release --clean $(RELEASE_FLAGS)
	node npm/pack.js dist $(NOTICES)

macos-ui: $(GORELEASER)
	$(GORELEASER) build --clean --skip=before --id ui-macos $(RELEASE_FLAGS)

test-channels: dist tools/verdaccio/node_modules ## Install from each package in dist/ and answer a ring (slow; needs root)
	@scripts/install-packages.sh test lintian rpm unzip wine wine64 gcc-mingw-w64-x86-64-win32
	$(GORELEASER) check
	go test -count=1 -v -timeout 30m -tags desktop,channels -run '^TestChannel' $(TESTFLAGS) ./internal/test/e2e

lint-packaging: node_modules $(ACTIONLINT) ## Check the JavaScript and the workflows
	$(WITH) node -- node_modules/.bin/eslint
	$(WITH) node -- node_modules/.bin/tsc
	$(WITH) node -- node_modules/.bin/tsc -p internal/surface/phone/phonepage
	$(ACTIONLINT)

phone-tools: node_modules
	@scripts/phone-tools.sh

cross-compiler:
	@command -v dpkg-deb >/dev/null || { echo 'Packages are built on Debian: see docs/releasing.md.' >&2; exit 1; }
	@scripts/install-packages.sh build node git $(FOREIGN_GCC) libc6-dev-$(FOREIGN)-cross
	@test -d '$(RING_CROSS_LIBS)/$(FOREIGN)' || packaging/cross-libs.sh $(FOREIGN) '$(RING_CROSS_LIBS)/$(FOREIGN)'

$(GORELEASER) $(ACTIONLINT): .tools/%: tools/%/go.mod
	@echo 'Building $*, once. This can take a few minutes.'
	go -C tools/$* build -o '$(CURDIR)/$@' tool

NPM_CI = $(WITH) node -- npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error --cache '$(CURDIR)/.tools/npm'

node_modules: package-lock.json
	$(NPM_CI) && touch $@

%/node_modules: %/package-lock.json
	$(NPM_CI) --prefix $* && touch $@
