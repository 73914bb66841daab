# SPDX-License-Identifier: GPL-2.0-or-later
# The pmubed program and its tests. The agent is built into the initramfs instead.

OUT := ../build
HOST_ARCH := $(shell uname -m)
LIBRARIES := glib-2.0 yaml-0.1 libelf libzstd
CFLAGS ?= -O2 -g
SOURCE_FLAGS := -std=gnu11 -D_GNU_SOURCE -DHOST_ARCH='"$(HOST_ARCH)"' \
	-DVERSION='"$(file <../VERSION)"' -I. -Wall -Wextra -Werror \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))

objects = $(patsubst %.c,$(OUT)/harness/%.o,$(wildcard $(addsuffix /*.c,$(1))))
STAGES := $(call objects,common host sample scenario kernel plan guest ledger predict recording units judge affected run coverage report)
CLI := $(call objects,cli)
TESTS := $(call objects,tests)
HANDOVER := $(OUT)/harness/libvirt/handover.o
GENERATOR_MAIN := $(OUT)/harness/generate/main.o
GENERATOR := $(filter-out $(GENERATOR_MAIN),$(call objects,generate))
MUTATOR_MAIN := $(OUT)/harness/mutate/main.o
MUTATOR := $(filter-out $(MUTATOR_MAIN),$(call objects,mutate))
LIBVIRT := $(filter-out $(HANDOVER),$(call objects,libvirt))

SANITIZE := clang -O1 -g -fno-pie -fsanitize=address,undefined -fno-sanitize-recover=all
sanitized = $(subst $(OUT)/harness/,$(OUT)/harness-sanitized/,$(1))
FUZZER := $(call objects,tests/fuzz)

.PHONY: programs tests mutator source-flags
programs: $(OUT)/pmubed $(OUT)/pmubed-libvirt
mutator: $(OUT)/pmubed-mutate
tests: mutator $(OUT)/pmubed-tests $(OUT)/pmubed-generate $(OUT)/pmubed-sanitized $(OUT)/pmubed-fuzz

# It needs only the C library, so that a package runs on a bare system.
$(OUT)/pmubed: $(CLI) $(STAGES) $(HANDOVER) ../build/libelf-$(HOST_ARCH)/lib/libelf.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,-Bstatic \
		$(filter-out -lm,$(shell pkg-config --static --libs $(LIBRARIES:libelf=))) -Wl,-Bdynamic -lm

$(OUT)/pmubed-libvirt: $(CLI) $(STAGES) $(LIBVIRT)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs $(LIBRARIES) libvirt)

$(OUT)/pmubed-tests: $(TESTS) $(GENERATOR) $(MUTATOR) $(STAGES) $(HANDOVER)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs $(LIBRARIES) check)

$(OUT)/pmubed-generate: $(GENERATOR_MAIN) $(GENERATOR) $(STAGES) $(HANDOVER)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs $(LIBRARIES))

$(OUT)/pmubed-mutate: $(MUTATOR_MAIN) $(MUTATOR) $(STAGES) $(HANDOVER)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs $(LIBRARIES))

$(OUT)/pmubed-sanitized: $(call sanitized,$(CLI) $(STAGES) $(HANDOVER))
	@$(SANITIZE) -no-pie -o $@ $^ $(shell pkg-config --libs $(LIBRARIES))

$(OUT)/pmubed-fuzz: $(call sanitized,$(FUZZER) $(STAGES) $(HANDOVER))
	@$(SANITIZE) -no-pie -fsanitize=fuzzer -o $@ $^ $(shell pkg-config --libs $(LIBRARIES))

$(OUT)/harness-sanitized/%.o: %.c Makefile ../VERSION
	@mkdir -p $(@D)
	@$(SANITIZE) -fsanitize=fuzzer-no-link $(SOURCE_FLAGS) -MMD -MP -c -o $@ $<

$(OUT)/harness/%.o: %.c Makefile ../VERSION
	@mkdir -p $(@D)
	@$(CC) $(SOURCE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

source-flags:
	@printf '%s\n' $(SOURCE_FLAGS)

-include $(wildcard $(OUT)/harness*/*/*.d $(OUT)/harness*/tests/fuzz/*.d)
