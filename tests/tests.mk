# The tests, the fuzzers, the benchmark and the checks. The Makefile includes this.
#
# Here the sources are compiled a folder at a time, not through their root, which gives the tests their functions.
# A file at a time would take twice as long.

.PHONY: test lint check pictures

# Through the environment, as the checkout's path may hold characters that the shell would expand.
export TABULA_BUILD := $(abspath $(BUILD))

PRODUCT_SOURCES := $(filter-out code/host/main.c code/host/os/windows_%.c code/ship/% code/templates/% code/example/%,$(wildcard code/*/*.c code/*/*/*.c))
TEST_SOURCES := $(wildcard tests/*/test_*.c)
# The slowest programs start first, so that no core is idle at the end.
SLOW_TESTS := $(addprefix test_,monkey install merge_properties reload edits solver window git template)
TEST_NAMES := $(SLOW_TESTS) $(filter-out $(SLOW_TESTS),$(basename $(notdir $(TEST_SOURCES))))
# SDL.h would include the compiler's vector intrinsics, which take longer to parse than most of these files.
TEST_CFLAGS := -Itests $(foreach set,IMM MM XMM EMM PMM,-DSDL_DISABLE_$(set)INTRIN_H) $(HOST_CFLAGS) \
    $(shell pkg-config --cflags cmocka 2>/dev/null)
# Other sources are built without these flags, and _GNU_SOURCE makes math.h several times as long.
SOURCE_CFLAGS = $(if $(filter tests/% code/host/% code/loader/% code/ship/% code/example/%,$<),$(TEST_CFLAGS))
SANITIZE := -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
    -DTABULA_POISON_ARENAS
# ASan checks each access, so only the fuzzers check the arithmetic before it. That costs a fifth of the compile time.
TEST_SANITIZE := $(SANITIZE) -fno-sanitize=pointer-overflow,object-size
# -g1 gives the sanitizers' reports their lines. docs/architecture.md says how to build for a debugger.
TEST_OPTIMISE = -Og -g1
# Every program links every object. gold does that in a third of the time, and without PIE it has less to do.
TEST_LINKER := -no-pie -Wl,--build-id=none $(if $(shell command -v ld.gold),-fuse-ld=gold)

TEST_BUILD := $(BUILD)/tests
TEST_OBJECTS := $(patsubst %,$(TEST_BUILD)/%all.o,$(sort $(dir $(PRODUCT_SOURCES)))) \
    $(patsubst %.c,$(TEST_BUILD)/%.o,$(wildcard tests/support/*.c) tests/fuzz/harness.c tests/fuzz/imports.c)
TEST_COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(TEST_OPTIMISE) $(TEST_SANITIZE) -fno-pie $(SOURCE_CFLAGS) -MMD -MP
# The sources of a list that are directly in the folder of the target.
in_this_folder = $(filter $1,$(wildcard $*/*.c))
.SECONDARY:
.SECONDEXPANSION:

$(TEST_BUILD)/%.o: %.c code/flags.txt
	@mkdir -p $(@D)
	$(TEST_COMPILE) -c $< -o $@

# The folder itself is newer once it has gained or lost a file.
$(TEST_BUILD)/%/all.o: $$(call in_this_folder,$$(PRODUCT_SOURCES)) % code/flags.txt
	@mkdir -p $(@D)
	printf '#include "%s"\n' $(patsubst code/%,%,$(call in_this_folder,$(PRODUCT_SOURCES))) > $(@:.o=.c)
	$(TEST_COMPILE) -c $(@:.o=.c) -o $@

# -O1 takes nearly twice as long to compile. That pays only in the folders where the tests spend their time.
BUSY_FOLDERS := base draw format game level merge meta solver ui
$(foreach folder,$(BUSY_FOLDERS),$(TEST_BUILD)/code/$(folder)/%.o): TEST_OPTIMISE = -O1 -g1
# The tests' own code takes longer to optimise than to run.
$(TEST_SOURCES:%.c=$(TEST_BUILD)/%.o): TEST_OPTIMISE = -O0 -g1

# These calls are where a save can fail, so its test stands in for them.
$(TEST_BUILD)/test_saving: TEST_LDFLAGS = -Wl,--wrap=write,--wrap=fsync,--wrap=rename,--wrap=close
# This one hides the system's fonts.
$(TEST_BUILD)/test_screen: TEST_LDFLAGS = -Wl,--wrap=OsFindFont

$(foreach source,$(TEST_SOURCES),$(eval $(TEST_BUILD)/$(basename $(notdir $(source))): $(TEST_BUILD)/$(source:.c=.o)))
$(addprefix $(TEST_BUILD)/,$(TEST_NAMES)): $(TEST_OBJECTS)
	$(CC) $(SANITIZE) $(TEST_LINKER) $^ $(TEST_LDFLAGS) $(HOST_LIBS) $(shell pkg-config --libs cmocka) -o $@

# `make run-test_ui` runs one program, and ONLY=pattern picks tests in it.
run-test_%: $(TEST_BUILD)/test_% all
	@CC="$(CC)" $< > $<.log 2>&1 || { cat $<.log; exit 1; }
	@echo "test_$*: $$(grep -c '^\[       OK \]' $<.log) ok"; grep '^Skipped' $<.log || true

test: $(addprefix run-,$(TEST_NAMES))
	@cd $(TEST_BUILD) && cat $(addsuffix .log,$(TEST_NAMES)) | awk '/^\[       OK \]/ { ok++ } \
	    /^Skipped/ { skipped++ } END { printf "%d passed, 0 failed, %d skipped\n", ok, skipped }'

# All tests wait for the build, whose longest job is the editor.
check: all test lint

pictures: all
	sh docs/pictures/make.sh "$$TABULA_BUILD/tabula"

include tests/bench/bench.mk tests/fuzz/fuzz.mk tests/lint.mk tests/windows/windows.mk

-include $(wildcard $(TEST_OBJECTS:.o=.d) $(TEST_SOURCES:%.c=$(TEST_BUILD)/%.d))
