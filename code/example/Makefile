CFLAGS ?= -O2 -g -Wall -Wextra
PACKAGES = sdl2 tabula-loader

build/cave: code/main.c code/game.c $(wildcard code/*.h)
	mkdir -p build
	$(CC) $(CFLAGS) code/main.c code/game.c `pkg-config --cflags --libs $(PACKAGES)` -lm -o $@

.PHONY: game edit

# The editor's library. F5 in the editor runs `make game`.
game:
	mkdir -p build data
	$(CC) $(CFLAGS) -shared code/editor.c `pkg-config --cflags --libs tabula` -o build/new.so
	mv build/new.so build/game.so

edit: game
	cp -f `pkg-config --variable=host tabula` build
	build/tabula $(RUN_FLAGS)
