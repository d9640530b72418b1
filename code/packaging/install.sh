#!/bin/sh
# `make install` and `make uninstall`, below the environment's DESTDIR and PREFIX. Run it from the project's root.
#
#   install.sh install BUILD
#   install.sh uninstall
set -eu
umask 022

# Only some shells expand the tilde of PREFIX=~/.local.
case $PREFIX in \~ | \~/*) PREFIX=$HOME${PREFIX#\~} ;; esac
# An absolute path cannot be taken for an option.
root=$DESTDIR$PREFIX
case $root in "" | /*) ;; *) root=$PWD/$root ;; esac

if [ "$1" = uninstall ]; then
    rm -rf "$root/lib/tabula" "$root/include/tabula" "$root/share/tabula" "$root/share/doc/tabula"
    rm -f "$root/bin/tabula" "$root/include/tabula.h" "$root/share/man/man1/tabula.1"
    rm -f "$root/lib/pkgconfig/tabula.pc" "$root/lib/pkgconfig/tabula-loader.pc"
    exit
fi
build=$2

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
for name in tabula.pc tabula-loader.pc; do
    sh code/packaging/fill_in.sh code/packaging/$name /../.. /lib/tabula/kit > "$root/lib/pkgconfig/$name"
done
sh code/packaging/fill_in.sh code/packaging/tabula.1 > "$root/share/man/man1/tabula.1"
