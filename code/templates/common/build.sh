#!/bin/sh
# Installs what is missing, then builds with make, whose first lines list the targets.
#
#   ./build.sh [TARGET]
#   ./build.sh run [LEVEL]
set -eu
level=${2:-}
case $level in "" | /*) ;; *) level=$PWD/$level ;; esac
CDPATH='' cd -- "$(dirname -- "$0")"

missing=""
command -v make > /dev/null || missing="$missing make"
command -v "${CC:-cc}" > /dev/null || missing="$missing gcc libc6-dev"
if [ "${1:-}" = ship ]; then
    command -v pkg-config > /dev/null || missing="$missing pkg-config"
    for package in $(cat build/kit/packages.txt 2> /dev/null || echo sdl2 SDL2_ttf SDL2_image); do
        pkg-config --exists "$package" 2> /dev/null || missing="$missing lib$(echo "$package" | tr A-Z_ a-z-)-dev"
    done
fi

if [ -n "$missing" ]; then
    if ! command -v apt-get > /dev/null; then
        echo "This needs what Debian calls:$missing" >&2
        exit 1
    fi
    echo "Installing:$missing"
    if [ "$(id -u)" = 0 ]; then as_root="env"; else as_root=sudo; fi
    $as_root apt-get update -qq || true
    # shellcheck disable=SC2086
    $as_root apt-get install -y -qq $missing
fi
exec make -s LEVEL="$level" -- "${1:-all}"
