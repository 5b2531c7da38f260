.PHONY: bench

# BENCH picks a part (Peers, Inputs, Memory, Typing, Quick, Commands, Attention, Phone), and ROUNDS the number of samples per figure.
BENCH ?= .
ROUNDS ?= 15

bench: build ## Time Ring beside Chromium, zenity and a Node server (about 15 minutes)
	@$(WITH) test -- $(MAKE) --no-print-directory phone-tools
	$(WITH) test chromium zenity -- go test -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 60m ./internal/test/bench -rounds $(ROUNDS)
