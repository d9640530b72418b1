#!/bin/sh
# Installs what is missing, then builds with make.
#
#   ./build.sh               build
#   ./build.sh run [LEVEL]   build, and open a level
#   ./build.sh test          build, and run the tests
#   ./build.sh lint          the format, lint, warning and include checks
#   ./build.sh check         both of those, side by side
#   ./build.sh ship          the game alone, in build/ship
#   ./build.sh install       build, and install into $PREFIX or /usr/local
#   ./build.sh uninstall | dist | deb | test-windows | fuzz | bench | pictures | clean
#   ./build.sh needs TARGET  only install what that target needs
set -eu

builds=true
if [ "${1:-}" = needs ]; then builds=false && shift; fi
target=${1:-all}
level=${2:-}
case $level in "" | /*) ;; *) level=$PWD/$level ;; esac
CDPATH='' cd -- "$(dirname -- "$0")"

missing=""
# The Debian package and tabula.pc take their minimums from the same file.
# shellcheck source=code/packaging/minimums.sh
. code/packaging/minimums.sh

# need DEBIAN_PACKAGES TEST...
need() {
    packages=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $packages"
}

can_link() {
    compiler=$1
    shift
    output=$(mktemp)
    status=0
    printf '#include <stdio.h>\nint main(void) { return 0; }\n' | "$compiler" "$@" -x c - -o "$output" || status=$?
    rm -f "$output"
    return $status
}

has_font() {
    [ -f /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf ] || [ -n "$(fc-match -f '%{file}' sans-serif)" ]
}

need_for_other_files() {
    need libexpat1-dev pkg-config --exists expat
    need libcjson-dev pkg-config --exists libcjson
    need zlib1g-dev pkg-config --exists zlib
    need libzstd-dev pkg-config --exists libzstd
    need libpcre2-dev pkg-config --exists libpcre2-8
}

need_for_editor() {
    need "gcc libc6-dev" can_link "${CC:-cc}"
    need make command -v make
    need pkg-config command -v pkg-config
    need libsdl2-dev pkg-config --atleast-version="$SDL_MINIMUM" sdl2
    need libsdl2-ttf-dev pkg-config --atleast-version="$SDL_TTF_MINIMUM" SDL2_ttf
    need fonts-dejavu-core has_font
    # PNG, Ogg Vorbis and other programs' files are optional, so only a system that can install them is made to.
    if command -v apt-get >/dev/null; then
        need libsdl2-image-dev pkg-config --exists SDL2_image
        need libvorbis-dev pkg-config --exists vorbisfile
        need_for_other_files
    fi
}

need_for_deb() {
    need dpkg-dev command -v dpkg-shlibdeps
}

need_for_tests() {
    need_for_other_files
    need libcmocka-dev pkg-config --exists cmocka
    need g++ command -v "${CXX:-c++}"
    need xvfb command -v Xvfb
    need xdotool command -v xdotool
    need x11-xkb-utils command -v setxkbmap
    need xclip command -v xclip
    need git command -v git
    if command -v apt-get >/dev/null; then
        need fonts-noto-color-emoji test -f /usr/share/fonts/truetype/noto/NotoColorEmoji.ttf
        need_for_deb
    fi
}

need_for_bench() {
    need tiled command -v tiled
    need libimgui-dev pkg-config --exists imgui
    need libstb-dev pkg-config --exists stb
    need g++ command -v "${CXX:-g++}"
    need cavepacker-data test -d /usr/share/games/cavepacker/maps
    need time test -x /usr/bin/time
}

need_for_windows() {
    need gcc-mingw-w64-x86-64-win32 command -v x86_64-w64-mingw32-gcc
    need g++-mingw-w64-x86-64-win32 command -v x86_64-w64-mingw32-g++
    need cmake command -v cmake
    need dpkg-dev command -v dpkg-source
    need "wine wine64" command -v wine
    need xvfb command -v Xvfb
    need fonts-dejavu-core test -f /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf
}

need_for_lint() {
    need clang command -v clang
    need clang-format command -v clang-format
    need clang-tidy command -v clang-tidy
    need gcc-mingw-w64-x86-64-win32 command -v x86_64-w64-mingw32-gcc
}

# refuse_older PKG_CONFIG_NAME MINIMUM. A library that is not there at all is left to install_missing.
refuse_older() {
    found=$(pkg-config --modversion "$1" 2>/dev/null) || return 0
    pkg-config --atleast-version="$2" "$1" && return 0
    echo "Tabula needs $1 $2 or later, and this system has $found." >&2
    exit 1
}

refuse_old_libraries() {
    refuse_older sdl2 "$SDL_MINIMUM"
    refuse_older SDL2_ttf "$SDL_TTF_MINIMUM"
}

install_missing() {
    [ -n "$missing" ] || return 0
    if ! command -v apt-get >/dev/null; then
        refuse_old_libraries
        echo "Install these, which are named here as Debian names them, and run this again:$missing" >&2
        exit 1
    fi
    sudo=""
    [ "$(id -u)" = 0 ] || sudo=sudo
    echo "Installing${sudo:+ with sudo}:$missing"
    $sudo apt-get update -qq || echo "The package lists could not be updated; trying with the old ones." >&2
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
    refuse_old_libraries
    missing=""
}

case $target in
all | game | run | ship | install | pictures) need_for_editor ;;
deb) need_for_editor && need_for_deb ;;
bench) need_for_editor && need_for_tests && need_for_bench ;;
test-windows) need_for_editor && need_for_windows ;;
test) need_for_editor && need_for_tests ;;
lint | check) need_for_editor && need_for_tests && need_for_lint ;;
fuzz) need_for_editor && need clang command -v clang ;;
clean | uninstall | dist) ;;
*)
    sed -n '2,/^set/s/^# \{0,1\}//p' build.sh >&2
    exit 2
    ;;
esac
install_missing

# The name of libFuzzer's package depends on the clang that is installed by now.
if [ "$target" = fuzz ]; then
    need "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev" can_link clang -fsanitize=address
    install_missing
fi

$builds || exit 0
jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
# Some tests mostly wait, for a window or a timeout. One more job keeps the cores busy meanwhile.
case $target in test | check) jobs=$((jobs + 1)) ;; esac
if [ "$target" = run ]; then
    make -s -j"$jobs" all
    exec build/tabula "${level:-data/levels/level1.omm}"
fi
exec make -s -j"$jobs" "$target"
