#!/bin/sh
# Makes a Debian package of what `make deb` has installed below BUILD/deb/debian/tabula.
#
#   deb.sh BUILD VERSION
set -eu
umask 022
version=$2
architecture=$(dpkg --print-architecture)
package=tabula_${version}_$architecture.deb
root=debian/tabula
cd "$1/deb"

chmod -R go=rX $root
strip --strip-unneeded $root/usr/lib/tabula/tabula $root/usr/lib/tabula/game.so
strip --strip-debug $root/usr/lib/tabula/kit/*.a
gzip -9n $root/usr/share/man/man1/tabula.1

# dpkg-shlibdeps insists on the shape of a source package.
mkdir $root/DEBIAN
printf 'Source: tabula\n\nPackage: tabula\nArchitecture: any\n' > debian/control
libraries=$(dpkg-shlibdeps -O $root/usr/lib/tabula/tabula $root/usr/lib/tabula/game.so)

(cd $root && find usr -type f -exec md5sum {} + | sort -k 2 > DEBIAN/md5sums)
cat > $root/DEBIAN/control <<END
Package: tabula
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-Tabula} <${DEBEMAIL:-tabula@localhost}>
Installed-Size: $(du -sk $root/usr | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, fonts-dejavu-core
Recommends: gcc | c-compiler, libc6-dev, make
Suggests: git, pkg-config, libsdl2-dev, libsdl2-ttf-dev, libsdl2-image-dev
Section: devel
Priority: optional
Description: level editor that lives inside a C game
 A game declares its entity struct once, and gets an inspector, undo, text and
 binary level files, and hot reload that survives changed structs.
 .
 This package has the editor with its puzzle game, and the template, header
 and libraries for building and shipping a game of your own.
END
dpkg-deb --root-owner-group -Zgzip --build $root "../$package" > /dev/null
echo "$1/$package"
