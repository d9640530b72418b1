CFLAGS ?= -O2 -g -Wall -Wextra
PACKAGES = sdl2

build/cave: code/main.c code/game.c $(wildcard code/*.h)
	mkdir -p build
	$(CC) $(CFLAGS) code/main.c code/game.c `pkg-config --cflags --libs $(PACKAGES)` -lm -o $@
