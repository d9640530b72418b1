# make                the host, the game DLL and the kit for other games, in build/
# make game           the DLL alone; a running editor picks it up
# make run            build, and open LEVEL, with RUN_FLAGS if they are given
# make ship           the game alone, in build/ship; see docs/shipping.md
# make install        into DESTDIR and PREFIX; also uninstall, dist and deb. See docs/install.md
# make test           the tests, under ASan and UBSan
# make test-windows   build.bat and the editor under Wine; see docs/windows.md
# make fuzz           each parser under libFuzzer, for FUZZ_SECONDS
# make bench          speed and memory against Tiled and Dear ImGui; see docs/speed.md
#
# build.sh installs what these need and then calls them. The compiler's flags are in code/flags.txt, which
# build.bat reads too.

include code/flags.txt

BUILD ?= build
PREFIX ?= /usr/local

# These hold the user's text, which neither make nor the shell may expand. Recipes read them from the environment.
TEXT_VARIABLES = LEVEL PREFIX DESTDIR DEBFULLNAME DEBEMAIL
$(foreach name,$(TEXT_VARIABLES),$(eval override $(name) := $$(value $(name))))
export $(TEXT_VARIABLES)

# Expanded only where they are used, so that rebuilding the game does not wait for pkg-config.
SDL_PACKAGES = sdl2 SDL2_ttf $(shell pkg-config --exists SDL2_image && echo SDL2_image)
SDL_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(SDL_PACKAGES))) \
    $(if $(filter SDL2_image,$(SDL_PACKAGES)),-DTABULA_HAS_SDL_IMAGE)
# The optional libraries for other programs' files. Each that is found defines its macro, such as TABULA_HAS_ZLIB.
FILE_PACKAGES = $(shell for name in expat libcjson zlib libzstd libpcre2-8; do \
    pkg-config --exists $$name && echo $$name; done)
file_cflags = $(if $1,$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $1))) \
    $(addprefix -DTABULA_HAS_,$(shell echo $(1:lib%=%) | tr a-z- A-Z_))
FILE_CFLAGS = $(call file_cflags,$(FILE_PACKAGES))
file_libs = $(if $1,$(shell pkg-config --libs $1))
# libvorbisfile is not linked: see code/host/sdl/audio_files.c.
VORBIS_CFLAGS = $(shell pkg-config --exists vorbisfile && pkg-config --cflags vorbisfile && echo -DTABULA_HAS_VORBIS)
HOST_CFLAGS = -D_GNU_SOURCE $(SDL_CFLAGS) $(VORBIS_CFLAGS) $(FILE_CFLAGS)
PLAYER_LIBS = $(shell pkg-config --libs $(SDL_PACKAGES)) -ldl -lm -pthread
HOST_LIBS = $(PLAYER_LIBS) $(call file_libs,$(FILE_PACKAGES))
DLL_CFLAGS = -fPIC -fvisibility=hidden

COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(OPTIMISE) $(CFLAGS) -MMD -MP

.PHONY: all game run clean
.DELETE_ON_ERROR:
.SUFFIXES:
MAKEFLAGS += --no-builtin-rules

all: $(BUILD)/tabula game kit
game: $(BUILD)/game.so

# With ./ in front, a level's name cannot be taken for an option or a command.
run: all
	$(BUILD)/tabula $(if $(LEVEL),$(if $(filter /%,$(firstword $(LEVEL))),,./)"$$LEVEL") $(RUN_FLAGS)

clean:
	rm -rf $(BUILD)

# The compiler's messages are also kept, so that `make lint` need not optimise the code again to see them.
KEEP_MESSAGES = 2> $@.log; status=$$?; cat $@.log >&2; exit $$status

$(BUILD)/host_unit.o $(BUILD)/player_unit.o: $(BUILD)/%.o: code/%.c code/flags.txt | $(BUILD)
	$(COMPILE) $(HOST_CFLAGS) -c $< -o $@ $(KEEP_MESSAGES)

$(BUILD)/editor_unit.o $(BUILD)/loader_unit.o: $(BUILD)/%.o: code/%.c code/flags.txt | $(BUILD)
	$(COMPILE) $(DLL_CFLAGS) -c $< -o $@ $(KEEP_MESSAGES)

$(BUILD)/game_unit.o: code/game_unit.c code/flags.txt | $(BUILD)
	$(COMPILE) $(DLL_CFLAGS) -c $< -o $@

$(BUILD)/editor_unit.o: OPTIMISE += $(OPTIMISE_EDITOR)
# Line numbers are enough in these libraries, and full debug information takes long to make.
$(BUILD)/player_unit.o $(BUILD)/loader_unit.o: OPTIMISE += -g1

# The host loads SDL only when it needs it: see code/host/sdl/on_demand.h.
$(BUILD)/host_unit.o: HOST_CFLAGS += -DTABULA_LOADS_ON_DEMAND -I$(BUILD)
$(BUILD)/host_unit.o: $(BUILD)/on_demand.inc
$(BUILD)/on_demand.inc: code/packaging/on_demand.sh Makefile | $(BUILD)
	sh $< $(SDL_PACKAGES) > $@

$(BUILD)/tabula: $(BUILD)/host_unit.o
	$(CC) $(LDFLAGS) $^ -Wl,--as-needed $(HOST_LIBS) -o $@

# Linked under another name and then renamed, so that a running editor never sees half of it.
$(BUILD)/game.so: $(BUILD)/game_unit.o $(BUILD)/editor_unit.o
	$(CC) -shared -Wl,--no-undefined $(LDFLAGS) $^ -lm -o $@.tmp
	mv -f $@.tmp $@

$(BUILD):
	mkdir -p $@

-include $(wildcard $(BUILD)/*.d)

# These files are included only for their own targets, so that rebuilding the game starts at once.
ifneq ($(MAKECMDGOALS),game)
include code/packaging/kit.mk
endif
PACKAGING_GOALS = install uninstall dist deb
ifneq ($(filter $(PACKAGING_GOALS),$(MAKECMDGOALS)),)
include code/packaging/packaging.mk
endif
ifneq ($(filter-out all game run clean kit ship $(PACKAGING_GOALS),$(MAKECMDGOALS)),)
include tests/tests.mk
endif
