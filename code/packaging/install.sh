#!/bin/sh
# `make install` and `make uninstall`, below the environment's DESTDIR and PREFIX. Run it from the project's root.
#
#   install.sh install BUILD VERSION
#   install.sh uninstall
set -eu
umask 022
# shellcheck source=code/packaging/minimums.sh
. code/packaging/minimums.sh

# Only some shells expand the tilde of PREFIX=~/.local.
case $PREFIX in \~ | \~/*) PREFIX=$HOME${PREFIX#\~} ;; esac
# An absolute path cannot be taken for an option.
root=$DESTDIR$PREFIX
case $root in "" | /*) ;; *) root=$PWD/$root ;; esac

if [ "$1" = uninstall ]; then
    rm -rf "$root/lib/tabula" "$root/include/tabula" "$root/share/tabula" "$root/share/doc/tabula"
    rm -f "$root/bin/tabula" "$root/include/tabula.h" "$root/lib/pkgconfig/tabula.pc" "$root/share/man/man1/tabula.1"
    exit
fi
build=$2
version=$3

fill_in() {
    sed -e "s/@VERSION@/$version/" -e "s/@SDL_MINIMUM@/$SDL_MINIMUM/" -e "s/@SDL_TTF_MINIMUM@/$SDL_TTF_MINIMUM/" "$1"
}

rm -rf "$root/lib/tabula/kit" "$root/include/tabula" "$root/share/tabula" "$root/share/doc/tabula"
mkdir -p "$root/bin" "$root/lib/tabula" "$root/lib/pkgconfig" "$root/share/man/man1"
install -m 755 "$build/tabula" "$root/lib/tabula"
install -m 644 "$build/game.so" "$root/lib/tabula"
cp -R "$build/kit" "$root/lib/tabula"
chmod -R u+w,go=rX "$root/lib/tabula/kit"
ln -sf ../lib/tabula/tabula "$root/bin/tabula"
ln -sf ../tabula "$root/lib/tabula/kit/tabula"
install -D -m 644 code/tabula.h "$root/include/tabula.h"
install -D -m 644 -t "$root/include/tabula" code/tabula/*.h
install -D -m 644 -t "$root/share/tabula/reader" code/format/tabula_reader.[ch]
install -D -m 644 -t "$root/share/doc/tabula" README.md
install -D -m 644 -t "$root/share/doc/tabula/docs" docs/*.md
install -D -m 644 -t "$root/share/doc/tabula/docs/pictures" docs/pictures/*.png
find data -type f | while IFS= read -r file; do install -D -m 644 "$file" "$root/share/tabula/$file"; done
fill_in code/packaging/tabula.pc > "$root/lib/pkgconfig/tabula.pc"
fill_in code/packaging/tabula.1 > "$root/share/man/man1/tabula.1"
