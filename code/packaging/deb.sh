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
# shellcheck source=code/packaging/minimums.sh
. code/packaging/minimums.sh
if ! head -n 1 code/packaging/changelog | grep -qF "tabula ($version) "; then
    echo "code/packaging/changelog: it must start with an entry for version $version." >&2
    exit 1
fi
# A version without a Debian revision makes a native package, whose changelog has this name.
gzip -9n < code/packaging/changelog > "$1/deb/$root/usr/share/doc/tabula/changelog.gz"
CDPATH='' cd "$1/deb"

chmod -R go=rX $root
strip --strip-unneeded $root/usr/lib/tabula/tabula $root/usr/lib/tabula/game.so
strip --strip-debug $root/usr/lib/tabula/kit/*.a
gzip -9n $root/usr/share/man/man1/tabula.1

# dpkg-shlibdeps insists on the shape of a source package.
mkdir $root/DEBIAN
printf 'Source: tabula\n\nPackage: tabula\nArchitecture: any\n' > debian/control
# dpkg-shlibdeps knows only when each function appeared. Of its minimums and these, the higher ones are kept.
minimums="libsdl2-2.0-0 (>= $SDL_MINIMUM), libsdl2-ttf-2.0-0 (>= $SDL_TTF_MINIMUM)"
# It cannot see what the host loads on demand. A shipped game makes the same calls, and is linked to them.
libraries=$(dpkg-shlibdeps -O $root/usr/lib/tabula/tabula $root/usr/lib/tabula/game.so debian/shipped/game)
libraries=$(perl -MDpkg::Deps -e '$all = deps_parse(shift); $all->simplify_deps(Dpkg::Deps::KnownFacts->new); print $all' \
    "${libraries#shlibs:Depends=}, $minimums")

(cd $root && find usr -type f -exec md5sum {} + | sort -k 2 > DEBIAN/md5sums)
cat > $root/DEBIAN/control <<END
Package: tabula
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-Tabula} <${DEBEMAIL:-tabula@localhost}>
Installed-Size: $(du -sk $root/usr | cut -f 1)
Depends: $libraries, libvorbisfile3, fonts-dejavu-core
Recommends: gcc | c-compiler, libc6-dev, make
Suggests: git, pkg-config, libsdl2-dev (>= $SDL_MINIMUM), libsdl2-ttf-dev, libsdl2-image-dev
Section: devel
Priority: optional
Description: level editor that lives inside a C game
 A game declares its entity struct once, and gets an inspector, undo, text and
 binary level files, and hot reload that survives changed structs.
 .
 This package has the editor with its puzzle game, and the template, header
 and libraries for building and shipping a game of your own, or for loading
 levels into a game that has its own main loop.
END
dpkg-deb --root-owner-group -Zgzip --build $root "../$package" > /dev/null
echo "$1/$package"
