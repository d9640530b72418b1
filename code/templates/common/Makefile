# make           build/tabula, and the game as build/game.so
# make run       build, and open the editor, with LEVEL and RUN_FLAGS if they are given
# make game      the game alone; a running editor picks it up. F5 runs this.
# make test      check the levels, and play tests/play.txt
# make ship      build/ship: the game as one executable, with its data
# make upgrade   take the editor anew from where it came, from KIT, or from the tabula on the PATH
# make clean

NAME = @NAME@
CFLAGS ?= -O2 -g -Wall -Wextra

# These hold names. One that is given from outside is not expanded, and recipes read them from the environment,
# so a name may have any characters.
TEXT_VARIABLES = NAME LEVEL KIT
$(foreach name,$(TEXT_VARIABLES),$(if $(filter-out file,$(origin $(name))),$(eval override $(name) := $$(value $(name)))))
export $(TEXT_VARIABLES)

.PHONY: all game run test ship upgrade clean
.DELETE_ON_ERROR:
.SUFFIXES:

all: build/tabula game
game: build/game.so

# With ./ in front, a level's name cannot be taken for an option or a command.
run: all
	build/tabula $(if $(LEVEL),$(if $(filter /%,$(firstword $(LEVEL))),,./)"$$LEVEL") $(RUN_FLAGS)

# Each run starts with the editor's default layout.
test: all
	build/tabula check data/levels
	rm -rf build/test
	XDG_CONFIG_HOME="$$PWD/build/test" XDG_STATE_HOME="$$PWD/build/test" \
	    build/tabula --headless --script tests/play.txt > build/test.log || { grep -v '^ok$$' build/test.log; exit 1; }
	@echo "tests/play.txt: ok"

ship: all
	@pkg-config --exists --print-errors $$(cat build/kit/packages.txt) || \
	    { echo "Shipping needs SDL's development files. ./build.sh ship installs them." >&2; exit 1; }
	rm -rf build/ship
	build/tabula pack data build/ship/data
	$(CC) -s $(LDFLAGS) build/game.o build/kit/libtabula-player.a \
	    $$(pkg-config --libs $$(cat build/kit/packages.txt)) -ldl -lm -pthread -o "build/ship/$$NAME"
	@printf 'build/ship/%s\n' "$$NAME"

clean:
	rm -rf build/tabula build/game.* build/ship build/test build/test.log

build/game.o: code/game_unit.c build/kit/tabula
	$(CC) -std=c11 $(CFLAGS) -fPIC -fvisibility=hidden -Ibuild/kit/include -MMD -MP -c $< -o $@

# Linked under another name and then renamed, so that a running editor never sees half of it. Nothing in the
# game refers to the editor, so -u is what pulls it in.
build/game.so: build/game.o
	$(CC) -shared -Wl,--no-undefined,-u,TabulaConnect $(LDFLAGS) $< build/kit/libtabula-editor.a -lm -o $@.tmp
	mv -f $@.tmp $@

build/tabula: build/kit/tabula
	rm -f $@
	cp $< $@

# The kit is Tabula itself: its host, libraries and header. `tabula new` has put one here. A fresh clone of
# this project needs another.
define TAKE_KIT
@kit=$$KIT; \
[ -n "$$kit" ] || { kit=$$(cat .tabula-kit 2>/dev/null); [ -d "$$kit" ]; } || \
    kit="$$(dirname "$$(readlink -f "$$(command -v tabula)")")/kit"; \
[ -f "$$kit/libtabula-editor.a" ] || \
    { echo "Tabula was not found. Install it, or run: make KIT=its/checkout/build/kit" >&2; exit 1; }; \
case $$kit in /*) ;; *) kit=$$(cd "./$$kit" && pwd) ;; esac; \
printf 'Taking Tabula from %s' "$$kit" | tr '[:cntrl:]' '[?*]' && echo && \
    mkdir -p build && rm -rf build/kit.new && cp -RL "$$kit" build/kit.new && \
    rm -rf build/kit && mv build/kit.new build/kit && printf '%s\n' "$$kit" > .tabula-kit
endef

build/kit/tabula:
	$(TAKE_KIT)

upgrade:
	$(TAKE_KIT)

-include build/game.d
