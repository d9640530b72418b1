# `make fuzz`: each parser under libFuzzer, for FUZZ_SECONDS.

.PHONY: fuzz

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= text binary classic edits sokoban folder games world tiled ldtk
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_SOURCES := $(shell find $(addprefix code/,base platform menu meta level format tiles world import draw ui scene play game) -name "*.c") \
    $(filter code/host/%,$(PRODUCT_SOURCES)) $(wildcard tests/fuzz/*.c tests/support/random_*.c)

$(FUZZ_BUILD)/%.o: %.c code/flags.txt
	@mkdir -p $(@D)
	clang $(LANGUAGE) -O1 -g $(SANITIZE) -fsanitize=fuzzer-no-link $(TEST_CFLAGS) -MMD -MP -c $< -o $@

$(FUZZ_BUILD)/target: $(patsubst %.c,$(FUZZ_BUILD)/%.o,$(FUZZ_SOURCES))
	clang $(SANITIZE) -fsanitize=fuzzer $^ $(HOST_LIBS) -o $@

# An imported file is tried beside copies of the files that its seeds name.
FUZZ_SEEDS = tests/fixtures
FUZZ_LENGTH = 2048
IMPORT_FUZZERS = fuzz-tiled fuzz-ldtk
$(IMPORT_FUZZERS): FUZZ_SEEDS = tests/fixtures/$*
$(IMPORT_FUZZERS): FUZZ_LENGTH = 32768
$(IMPORT_FUZZERS): FUZZ_SETUP = cp -R $(FUZZ_SEEDS) $(FUZZ_BUILD)/$*-level

fuzz-%: $(FUZZ_BUILD)/target
	@mkdir -p $(FUZZ_BUILD)/corpus-$*
	@rm -rf $(FUZZ_BUILD)/$*-level
	$(FUZZ_SETUP)
	TABULA_FUZZ_TARGET=$* TABULA_FUZZ_FOLDER=$(FUZZ_BUILD)/$*-level \
	    $< -max_total_time=$(FUZZ_SECONDS) -max_len=$(FUZZ_LENGTH) -timeout=10 -dict=tests/fuzz/words.dict \
	    -artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/corpus-$* $(FUZZ_SEEDS) 2> $(FUZZ_BUILD)/$*.log || \
	    { tail -60 $(FUZZ_BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -1 $(FUZZ_BUILD)/$*.log)"

fuzz: $(addprefix fuzz-,$(FUZZ_TARGETS))

-include $(wildcard $(FUZZ_SOURCES:%.c=$(FUZZ_BUILD)/%.d))
