# `make lint`: formatting, clang-tidy, strict warnings from three compilers, and the rules for includes, calls
# and assertions.

.PHONY: lint-format lint-includes lint-assertions lint-messages

LINT_BUILD := $(BUILD)/lint
ALL_CODE := $(wildcard code/*.[ch] code/*/*.[ch] code/*/*/*.[ch] tests/*/*.[ch] code/templates/*/code/game/*.[ch])
HEADERS := $(filter %.h,$(ALL_CODE))
ROOTS := host_unit editor_unit game_unit player_unit loader_unit $(patsubst code/%.c,%,$(wildcard code/templates/*/code/game_unit.c))
# A root holds nothing of its own, and the Windows files need Windows headers, so MinGW checks those.
TIDIED := $(filter-out %_unit.c code/host/os/windows_%.c,$(filter %.c,$(ALL_CODE)))
included_by = $(addprefix code/,$(shell sed -n 's/^.include "\(.*\)".*/\1/p' $1))
EDITOR_SOURCES := $(filter $(call included_by,$(call included_by,code/editor_unit.c)),$(TIDIED))
OTHER_SOURCES := $(filter-out $(EDITOR_SOURCES),$(TIDIED))
VARIADIC_SOURCES := $(shell grep -lw va_start $(TIDIED))
# A source that starts by including its header has shown that the header compiles alone.
FIRST_INCLUDES := $(shell grep -m1 '^.include' $(PRODUCT_SOURCES) | sed -n 's|.*"\(.*\)".*|code/\1|p')
LONE_HEADERS := $(filter-out $(FIRST_INCLUDES),$(HEADERS))

# The long jobs come first.
lint: $(foreach compiler,mingw gcc clang,$(patsubst %,$(LINT_BUILD)/%.$(compiler),$(ROOTS))) \
    $(LINT_BUILD)/editor_unit.matched lint-format lint-includes lint-assertions lint-messages \
    $(patsubst %,$(LINT_BUILD)/%all.analysed,$(sort $(dir $(EDITOR_SOURCES)))) \
    $(patsubst %,$(LINT_BUILD)/%all.tidied,$(sort $(dir $(OTHER_SOURCES)))) \
    $(patsubst %,$(LINT_BUILD)/%.variadic,$(VARIADIC_SOURCES)) \
    $(patsubst %,$(LINT_BUILD)/%.alone,$(LONE_HEADERS))
	@echo "lint: clean"

lint-format:
	clang-format --dry-run --Werror $(ALL_CODE) $(wildcard tests/*/*.cpp code/example/before/code/*.c)

lint-includes:
	sh tests/check_includes.sh

# An assertion of two facts does not say which one failed. The pattern skips operators inside parentheses.
lint-assertions:
	! grep -Pzo 'assert_(true\((?:[^();]|(\((?:[^()]|(?2))*\)))*&&|false\((?:[^();]|(?2))*\|\|)[^;]*;\n' tests/*/*.c

# A message is shown as it is, so a command in one goes in quotation marks, not in Markdown's backticks.
lint-messages:
	! grep -rnP '^[^"/]*("([^"\\]|\\.)*"[^"/]*)*"([^"\\`]|\\.)*`[^`"]+`' --include='*.[ch]' code \
	    --exclude=git_setup.c --exclude=fonts.c --exclude-dir=loader

# The analyser spends nearly all its time in the few functions whose paths never run out, so it gets a smaller
# budget for each than its own 225000. `make lint ANALYZER_NODES=225000` looks deeper, at several times the cost.
ANALYZER_NODES ?= 5000
ANALYZER_FLAGS = -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

# CHECKS changes the list in .clang-tidy. It takes a folder at a time, as starting it costs a fifth of a file.
define TIDY
@mkdir -p $(@D)
clang-tidy --quiet --checks='$(CHECKS)' $(filter %.c,$(or $(FOLDER_SOURCES),$<)) -- $(LANGUAGE) $(SOURCE_CFLAGS) $(ANALYZER_FLAGS) 2> $@.log || { cat $@.log; exit 1; }
@touch $@
endef

# Every check, on any one source.
$(LINT_BUILD)/%.tidy: % $(HEADERS) .clang-tidy tests/.clang-tidy
	$(TIDY)

# Clang 14 remembers va_start by its address in the first source of a run, and in later ones takes any function
# at that address for it. So the checks of va_list get a run for each source, and are left out of a folder's.
NO_VA_LIST = -clang-analyzer-valist.*
$(LINT_BUILD)/%.variadic: CHECKS = -*,clang-analyzer-valist.*
$(LINT_BUILD)/%.variadic: % $(HEADERS) .clang-tidy
	$(TIDY)

$(LINT_BUILD)/%/all.tidied: CHECKS = $(NO_VA_LIST)
$(LINT_BUILD)/%/all.tidied: FOLDER_SOURCES = $^
$(LINT_BUILD)/%/all.tidied: $$(call in_this_folder,$$(OTHER_SOURCES)) $(HEADERS) .clang-tidy tests/.clang-tidy
	$(TIDY)

# Most checks match patterns in all that a source includes, so the editor's sources get those together, through
# their root. The analyser and redundant-preprocessor skip included files, and suspicious-include would refuse
# the root, so each source gets those three alone.
$(LINT_BUILD)/editor_unit.matched: CHECKS = -clang-analyzer-*,-bugprone-suspicious-include
$(LINT_BUILD)/editor_unit.matched: code/editor_unit.c $(EDITOR_SOURCES) $(HEADERS) .clang-tidy
	$(TIDY)

NO_PATTERNS = -bugprone-*,-misc-*,-performance-*,-portability-*,-readability-*
$(LINT_BUILD)/%.analysed: CHECKS = $(NO_PATTERNS),$(NO_VA_LIST),readability-redundant-preprocessor,bugprone-suspicious-include
$(LINT_BUILD)/%.analysed: FOLDER_SOURCES = $^
$(LINT_BUILD)/%/all.analysed: $$(call in_this_folder,$$(EDITOR_SOURCES)) $(HEADERS) .clang-tidy
	$(TIDY)

$(LINT_BUILD)/%.alone: % $(HEADERS)
	@mkdir -p $(@D)
	echo '#include "$<"' | gcc $(LANGUAGE) -I. $(SOURCE_CFLAGS) -Werror -fsyntax-only -x c -
	@touch $@

# Only the executables are given SDL's headers, so neither half of the DLL can include one.
STRICT = $(LANGUAGE) $(STRICT_WARNINGS) $(if $(filter host_unit player_unit,$*),$(HOST_CFLAGS)) -c $< -o $@

# Some of GCC's warnings need its optimiser.
$(LINT_BUILD)/%.gcc: code/%.c $(ALL_CODE)
	@mkdir -p $(@D)
	gcc -O2 $(STRICT)

# The build has optimised the large roots and kept the warnings. The strict ones that this adds need no optimiser.
$(patsubst %,$(LINT_BUILD)/%_unit.gcc,host editor player loader): $(LINT_BUILD)/%.gcc: code/%.c $(BUILD)/%.o
	@mkdir -p $(@D)
	diff /dev/null $(BUILD)/$*.o.log
	gcc -fsyntax-only $(STRICT)
	@touch $@

# Clang gives its warnings without its optimiser, and its output shows which source calls which.
$(LINT_BUILD)/%.clang: code/%.c $(ALL_CODE) tests/check_calls.sh
	@mkdir -p $(@D)
	clang -S -emit-llvm -gline-tables-only -DTABULA_EXPOSE_INTERNALS $(STRICT)
	sh tests/check_calls.sh $@

# SDL's headers are the same on every system but for their configuration, so a copy gets a minimal one.
$(LINT_BUILD)/SDL2:
	@mkdir -p $(@D)
	cp -rL "$$(pkg-config --variable=includedir sdl2)/SDL2" $@
	{ echo '#include "SDL_platform.h"'; printf '#define HAVE_%s_H 1\n' STDINT STDIO STDLIB STDARG STRING; } > $@/SDL_config.h

$(LINT_BUILD)/%.mingw: code/%.c $(ALL_CODE) | $(LINT_BUILD)/SDL2
	x86_64-w64-mingw32-gcc $(LANGUAGE) $(STRICT_WARNINGS) $(MINGW_FLAGS) \
	    $(if $(filter host_unit player_unit,$*),-isystem $(LINT_BUILD)/SDL2) -fsyntax-only $<
	@mkdir -p $(@D) && touch $@
