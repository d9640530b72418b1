#!/bin/sh
# Installs what is missing, then builds with make.
#
#   ./build.sh               build
#   ./build.sh run [LEVEL]   build, and open a level
#   ./build.sh test          build, and run the tests
#   ./build.sh lint          the format, lint, warning and include checks
#   ./build.sh fuzz | bench | pictures
set -eu

target=${1:-all}
level=${2:-}
case $level in "" | /*) ;; *) level=$PWD/$level ;; esac
cd "$(dirname "$0")"

missing=""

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

need_for_editor() {
    need "gcc libc6-dev" can_link "${CC:-cc}"
    need make command -v make
    need pkg-config command -v pkg-config
    need libsdl2-dev pkg-config --exists sdl2
    need libsdl2-ttf-dev pkg-config --exists SDL2_ttf
    need fonts-dejavu-core has_font
    # PNG is optional, so only a system that can install it is made to.
    if command -v apt-get >/dev/null; then need libsdl2-image-dev pkg-config --exists SDL2_image; fi
}

need_for_tests() {
    need libcmocka-dev pkg-config --exists cmocka
    need xvfb command -v Xvfb
    need xdotool command -v xdotool
}

need_for_lint() {
    need clang command -v clang
    need clang-format command -v clang-format
    need clang-tidy command -v clang-tidy
    need gcc-mingw-w64-x86-64-win32 command -v x86_64-w64-mingw32-gcc
}

install_missing() {
    [ -n "$missing" ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "Install these, which are named here as Debian names them, and run this again:$missing" >&2
        exit 1
    fi
    sudo=""
    [ "$(id -u)" = 0 ] || sudo=sudo
    echo "Installing${sudo:+ with sudo}:$missing"
    $sudo apt-get update -qq || echo "The package lists could not be updated; trying with the old ones." >&2
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
    missing=""
}

case $target in
all | game | run | bench | pictures) need_for_editor ;;
test) need_for_editor && need_for_tests ;;
lint) need_for_editor && need_for_tests && need_for_lint ;;
fuzz) need_for_editor && need clang command -v clang ;;
clean) ;;
*)
    sed -n '2,/^set/s/^# \{0,1\}//p' "$(basename "$0")" >&2
    exit 2
    ;;
esac
install_missing

# The name of libFuzzer's package depends on the clang that is installed by now.
if [ "$target" = fuzz ]; then
    need "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev" can_link clang -fsanitize=address
    install_missing
fi

jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
if [ "$target" = run ]; then
    make -s -j"$jobs" all
    exec build/tabula "${level:-data/levels/level1.omm}"
fi
exec make -s -j"$jobs" "$target"
