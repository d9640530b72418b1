# `make lint`: formatting, clang-tidy, strict warnings from three compilers, and the rules for includes, calls
# and assertions.

.PHONY: lint-format lint-includes lint-calls lint-assertions

LINT_BUILD := $(BUILD)/lint
ALL_CODE := $(wildcard code/*.[ch] code/*/*.[ch] code/*/*/*.[ch] tests/*/*.[ch] code/template/code/game/*.[ch])
HEADERS := $(filter %.h,$(ALL_CODE))
ROOTS := host_unit editor_unit game_unit player_unit loader_unit template/code/game_unit
# A root holds nothing of its own, and the Windows files need Windows headers, so MinGW checks those.
TIDIED := $(filter-out %_unit.c code/host/os/windows_%.c,$(filter %.c,$(ALL_CODE)))

lint: lint-format lint-includes lint-calls lint-assertions \
    $(patsubst %,$(LINT_BUILD)/%.tidy,$(TIDIED)) $(patsubst %,$(LINT_BUILD)/%.alone,$(HEADERS)) \
    $(foreach compiler,gcc clang mingw,$(patsubst %,$(LINT_BUILD)/%.$(compiler),$(ROOTS)))
	@echo "lint: clean"

lint-format:
	clang-format --dry-run --Werror $(ALL_CODE) $(wildcard tests/*/*.cpp code/example/before/code/*.c)

lint-includes:
	sh tests/check_includes.sh

lint-calls: $(PRODUCT_SOURCES:%.c=$(TEST_BUILD)/%.o)
	@sh tests/check_calls.sh $^

# An assertion of two facts does not say which one failed. The pattern skips operators inside parentheses.
lint-assertions:
	! grep -Pzo 'assert_(true\((?:[^();]|(\((?:[^()]|(?2))*\)))*&&|false\((?:[^();]|(?2))*\|\|)[^;]*;\n' tests/*/*.c

# The analyser spends nearly all its time in the few functions whose paths never run out, so it gets a smaller
# budget for each than its own 225000. `make lint ANALYZER_NODES=225000` looks deeper, at four times the cost.
ANALYZER_NODES ?= 20000
ANALYZER_FLAGS = -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

$(LINT_BUILD)/%.tidy: % $(HEADERS) .clang-tidy tests/.clang-tidy
	@mkdir -p $(@D)
	clang-tidy --quiet $< -- $(LANGUAGE) $(TEST_CFLAGS) $(ANALYZER_FLAGS) 2> $@.log || { cat $@.log; exit 1; }
	@touch $@

$(LINT_BUILD)/%.alone: % $(HEADERS)
	@mkdir -p $(@D)
	echo '#include "$<"' | gcc $(LANGUAGE) -I. $(TEST_CFLAGS) -Werror -fsyntax-only -x c -
	@touch $@

# Only the executables are given SDL's headers, so neither half of the DLL can include one.
STRICT = $(LANGUAGE) $(STRICT_WARNINGS) $(if $(filter host_unit player_unit,$*),$(HOST_CFLAGS)) -c $< -o $@

# Some of GCC's warnings need its optimiser. The player and the loader mostly repeat sources of the other roots.
$(LINT_BUILD)/%.gcc: code/%.c $(ALL_CODE)
	@mkdir -p $(@D)
	gcc $(if $(filter player_unit loader_unit,$*),,-O2) $(STRICT)

$(LINT_BUILD)/%.clang: code/%.c $(ALL_CODE)
	@mkdir -p $(@D)
	clang $(STRICT)

# SDL's headers are the same on every system but for their configuration, so a copy gets a minimal one.
$(LINT_BUILD)/SDL2:
	@mkdir -p $(@D)
	cp -rL "$$(pkg-config --variable=includedir sdl2)/SDL2" $@
	{ echo '#include "SDL_platform.h"'; printf '#define HAVE_%s_H 1\n' STDINT STDIO STDLIB STDARG STRING; } > $@/SDL_config.h

$(LINT_BUILD)/%.mingw: code/%.c $(ALL_CODE) | $(LINT_BUILD)/SDL2
	x86_64-w64-mingw32-gcc $(LANGUAGE) $(STRICT_WARNINGS) $(MINGW_FLAGS) \
	    $(if $(filter host_unit player_unit,$*),-isystem $(LINT_BUILD)/SDL2) -c $< -o $@
