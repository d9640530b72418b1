# `make install`, `uninstall`, `dist` and `deb`. docs/install.md has the layout, which the host relies on.

.PHONY: install uninstall dist deb

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*define TABULA_VERSION "\(.*\)"/\1/p' code/cli/command_line.h)
ROOT = $(DESTDIR)$(PREFIX)
DOCS = README.md $(wildcard docs/*.md docs/pictures/*.png)

# $(call install_below,FROM,TO,FILES): each of the files, whose names are relative to FROM.
install_below = cd $(1) && $(3) | while IFS= read -r file; do install -D -m 644 "$$file" "$(2)/$$file" || exit 1; done

# The recipes change folder, so a relative PREFIX or DESTDIR is made absolute first.
install: all
	mkdir -p "$(ROOT)"
	set -e; umask 022; root=$$(cd "$(ROOT)" && pwd); \
	rm -rf "$$root/lib/tabula/kit" "$$root/share/tabula" "$$root/share/doc/tabula"; \
	mkdir -p "$$root/bin" "$$root/lib/tabula" "$$root/lib/pkgconfig" "$$root/share/man/man1"; \
	install -m 755 $(BUILD)/tabula "$$root/lib/tabula"; \
	install -m 644 $(BUILD)/game.so "$$root/lib/tabula"; \
	cp -R $(KIT) "$$root/lib/tabula"; \
	chmod -R u+w,go=rX "$$root/lib/tabula/kit"; \
	install -D -m 644 code/tabula.h "$$root/include/tabula.h"; \
	ln -sf ../lib/tabula/tabula "$$root/bin/tabula"; \
	ln -sf ../tabula "$$root/lib/tabula/kit/tabula"; \
	sed 's/@VERSION@/$(VERSION)/' code/packaging/tabula.pc > "$$root/lib/pkgconfig/tabula.pc"; \
	sed 's/@VERSION@/$(VERSION)/' code/packaging/tabula.1 > "$$root/share/man/man1/tabula.1"; \
	($(call install_below,data,$$root/share/tabula/data,find . -type f)); \
	($(call install_below,code/format,$$root/share/tabula/reader,find . -name 'tabula_reader.[ch]')); \
	($(call install_below,.,$$root/share/doc/tabula,printf '%s\n' $(DOCS)))

uninstall:
	rm -rf "$(ROOT)/lib/tabula" "$(ROOT)/share/tabula" "$(ROOT)/share/doc/tabula"
	rm -f "$(ROOT)/bin/tabula" "$(ROOT)/include/tabula.h" "$(ROOT)/lib/pkgconfig/tabula.pc" "$(ROOT)/share/man/man1/tabula.1"

DIST_FILES = Makefile build.sh build.bat README.md code data docs tests .ci .clang-format .clang-tidy .gitattributes .gitignore

# The source. With SOURCE_DATE_EPOCH set, or in a git checkout, the same files give the same bytes.
dist: | $(BUILD)
	time=$${SOURCE_DATE_EPOCH:-$$(git log -1 --format=%ct 2>/dev/null || date +%s)}; \
	tar --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go=rX --mtime=@$$time \
	    --transform 's|^|tabula-$(VERSION)/|S' -I 'gzip -n' -cf $(BUILD)/tabula-$(VERSION).tar.gz $(DIST_FILES)
	@echo $(BUILD)/tabula-$(VERSION).tar.gz

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/tabula PREFIX=/usr
	sh code/packaging/deb.sh $(BUILD) $(VERSION)
