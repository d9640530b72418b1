# `make install`, `uninstall`, `dist` and `deb`. docs/install.md has the layout, which the host relies on.

.PHONY: install uninstall dist deb

VERSION := $(shell sed -n 's/.*define TABULA_VERSION "\(.*\)"/\1/p' code/cli/command_line.h)

install: all
	sh code/packaging/install.sh install $(BUILD)

uninstall:
	sh code/packaging/install.sh uninstall

DIST_FILES = Makefile build.sh build.bat README.md code data docs tests .ci .clang-format .clang-tidy .gitattributes .gitignore

# The source. With SOURCE_DATE_EPOCH set, or in a git checkout, the same files give the same bytes.
dist: | $(BUILD)
	time=$${SOURCE_DATE_EPOCH:-$$(git log -1 --format=%ct 2>/dev/null || date +%s)}; \
	tar --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go=rX --mtime=@$$time \
	    --transform 's|^|tabula-$(VERSION)/|S' -I 'gzip -n' -cf $(BUILD)/tabula-$(VERSION).tar.gz $(DIST_FILES)
	@echo $(BUILD)/tabula-$(VERSION).tar.gz

deb: all
	rm -rf $(BUILD)/deb
	DESTDIR=$(BUILD)/deb/debian/tabula PREFIX=/usr sh code/packaging/install.sh install $(BUILD)
	mkdir -p $(BUILD)/deb/debian/shipped/DEBIAN
	$(CC) $(LDFLAGS) $(BUILD)/game_unit.o $(BUILD)/player_unit.o $(PLAYER_LIBS) -o $(BUILD)/deb/debian/shipped/game
	sh code/packaging/deb.sh $(BUILD) $(VERSION)
