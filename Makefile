# SPDX-License-Identifier: GPL-2.0-or-later
# The entry points. The logic of each lives beside what it builds.

MAKEFLAGS += --no-print-directory
ifneq ($(shell uname -s),Linux)
$(error pmubed builds only on Linux; use the Containerfile, as docs/installing.md shows)
endif

JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
HOST =
HARNESS = $(MAKE) -s -j$(JOBS) -C harness

# Each step uses every core already.
.NOTPARALLEL:
.PHONY: all run test test-all test-upstream fuzz mutants mutation sweeps coverage bench lint format install dist packages harness qemu guests \
	clean help qemu-tree qemu-export linux-tree linux-export

all: harness qemu guests ## install what is missing, and build everything

run: harness ## run the scenarios, building only what they need; ARGS="..." goes to "pmubed run"
	@PMUBED_BUILD_GUESTS=1 build/pmubed run $(ARGS)

test: all ## run the tests
	@scripts/packages.sh test
	@$(HARNESS) tests
	@CK_EXCLUDE_TAGS=long build/pmubed-tests

test-all: all ## run the tests, the long ones, the shipped mutants, the coverage gate and the sweeps
	@scripts/packages.sh test
	@scripts/packages.sh test_all
	@$(HARNESS) tests
	@build/pmubed-tests
	@[ -n "$$CK_RUN_CASE" ] || $(MAKE) mutants coverage sweeps

test-upstream: all ## run outside suites in the guest: Linux's and perf's own tests
	@guest-kernel/upstream/run.sh

fuzz: all ## fuzz each parser with libFuzzer; FUZZ_SECONDS=N for each (60)
	@scripts/packages.sh test
	@$(HARNESS) tests
	@harness/tests/fuzz/run.sh build/fuzz -max_total_time=$(or $(FUZZ_SECONDS),60)

mutants: all ## put known bugs back, and show what catches each; MUTANTS=GLOB chooses
	@scripts/mutants.sh '$(MUTANTS)'

mutation: all ## score the suite on mechanical mutants; SEED=N, COUNT=N and PARTS=REGEX choose
	@$(HARNESS) mutator
	@scripts/mutation.sh $(or $(SEED),1) $(or $(COUNT),500) '$(PARTS)'

sweeps: all ## sweep start, stop, throttle, context switch and hotplug; ARGS="..." as for run
	@build/pmubed run --sweep 'sweep-*' $(ARGS)

coverage: all ## run the scenarios, and require 90% of each driver's lines
	@build/pmubed run --coverage --results build/coverage
	@awk '!NF { exit low } $$2 + 0 < 90 { print "below 90%:", $$0; low = 1 }' \
		build/coverage/latest/coverage.txt

bench: all ## print the tables of docs/speed.md; TABLES="..." chooses
	@scripts/packages.sh test
	@qemu-patches/variant.sh unpatched
	@qemu-patches/variant.sh plugins
	@for table in $(or $(TABLES),verdicts cold edits emulation scale interfaces avx512); do \
		scripts/bench/$$table.sh || exit; done

lint: qemu ## run clang-format, clang-tidy, shellcheck and checkpatch
	@scripts/packages.sh lint
	@scripts/lint.sh

format: ## reformat the C sources
	@scripts/packages.sh lint
	@scripts/lint.sh format

# Under sudo, building again would start from root's empty cache.
install: $(if $(and $(SUDO_USER),$(wildcard build/initramfs-aarch64/.)),,all) ## install below PREFIX (/usr/local), or DESTDIR and PREFIX
	@packaging/install.sh "$(DESTDIR)$(PREFIX)"

dist: all ## write build/pmubed-VERSION-ARCH.tar.xz; HOST=aarch64 cross-builds it
	@packaging/dist.sh $(HOST)

qemu-tree: packages ## make trees/qemu, a git tree with the patches as commits
	@scripts/patch-tree.sh create qemu-patches/qemu.pin

qemu-export: ## write the commits of trees/qemu back as patches
	@scripts/patch-tree.sh export qemu-patches/qemu.pin

linux-tree: packages ## make trees/linux, likewise
	@scripts/patch-tree.sh create guest-kernel/linux.pin

linux-export: ## write the commits of trees/linux back as patches
	@scripts/patch-tree.sh export guest-kernel/linux.pin

clean: ## remove build/; the cache stays
	rm -rf build

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "  %-15s%s\n", $$1, $$2 }'

packages:
	@scripts/packages.sh build

harness: packages
	@scripts/libelf.sh $(shell uname -m)
	@$(HARNESS)

qemu: packages
	@qemu-patches/build.sh

guests: packages
	@guest-kernel/build.sh x86_64
	@guest-kernel/build.sh aarch64
