#!/bin/sh
# Cross-builds SDL2, FreeType, SDL2_ttf, expat, cJSON, zlib, zstd and PCRE2 for Windows from Debian's source packages.
#
#   libraries.sh FOLDER   leaves include/, lib/ and bin/ in FOLDER/sdl, as build.bat's SDL2_DIR wants them
set -eu
mkdir -p "$1"
cd "$1"
top=$PWD
packages="libsdl2 libsdl2-ttf freetype expat cjson zlib libzstd pcre2"
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# Sources come from the archive that this system's SDL came from. apt gets lists of its own for them, so the
# system needs no deb-src entry and is left as it was.
fetch_sources() {
    rm -rf apt source
    mkdir -p apt/lists/partial apt/cache source
    apt-cache madison libsdl2-dev | awk -F' *[|] *' '$3 ~ /Packages$/ {
        split($3, word, " "); part = word[2]; sub(/.*\//, "", part); sub(/\/[^\/]*$/, "", word[2])
        print "deb-src", word[1], word[2], part }' | sort -u > apt/sources.list
    [ -s apt/sources.list ] || { echo "apt knows no archive with libsdl2-dev; run apt-get update." >&2; exit 1; }
    set -- -qq -o Dir::Etc::SourceList="$top/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$top/apt/lists" -o Dir::Cache="$top/apt/cache" -o APT::Sandbox::User="$(id -un)"
    apt-get "$@" update
    # shellcheck disable=SC2086
    (cd source && apt-get "$@" source $packages)
    echo "$packages" > source/done
}

# cross_build NAME SOURCE_FOLDER CMAKE_OPTION...
cross_build() {
    name=$1 source=$2
    shift 2
    [ ! -f "$name.done" ] || return 0
    echo "Cross-building $name"
    {
        cmake -S "$source" -B "$name.build" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
            -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ \
            -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_C_FLAGS_RELEASE="-O1 -DNDEBUG" -DCMAKE_INSTALL_PREFIX="$top/sdl" -DCMAKE_FIND_ROOT_PATH="$top/sdl" \
            -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
            -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY "$@" &&
            MAKEFLAGS='' cmake --build "$name.build" --parallel "$jobs" && cmake --install "$name.build"
    } > "$name.log" 2>&1 || { tail -n 40 "$name.log" >&2; exit 1; }
    touch "$name.done"
}

[ "$(cat source/done 2> /dev/null)" = "$packages" ] || fetch_sources
cross_build sdl2 source/libsdl2-2*/ -DSDL_OPENGLES=OFF -DSDL_VULKAN=OFF -DSDL_HIDAPI=OFF -DSDL_STATIC=OFF -DSDL_TEST=OFF
cross_build freetype source/freetype-2*/ -DFT_DISABLE_ZLIB=ON -DFT_DISABLE_BZIP2=ON -DFT_DISABLE_PNG=ON \
    -DFT_DISABLE_HARFBUZZ=ON -DFT_DISABLE_BROTLI=ON
cross_build sdl2_ttf source/libsdl2-ttf-2*/ -DSDL2TTF_VENDORED=OFF -DSDL2TTF_SAMPLES=OFF -DSDL2TTF_HARFBUZZ=OFF
# Debian's patches need XML_DTD to be 1, and expat 2.5's CMake files define it as nothing.
sed -i 's/^#cmakedefine XML_DTD$/& 1/' source/expat-2*/expat/expat_config.h.cmake
cross_build expat source/expat-2*/expat -DEXPAT_BUILD_TOOLS=OFF -DEXPAT_BUILD_EXAMPLES=OFF -DEXPAT_BUILD_TESTS=OFF \
    -DEXPAT_BUILD_DOCS=OFF
cross_build cjson source/cjson-1*/ -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF
cross_build zstd source/libzstd-1*/build/cmake -DZSTD_BUILD_PROGRAMS=OFF -DZSTD_BUILD_STATIC=OFF -DZSTD_LEGACY_SUPPORT=OFF
cross_build pcre2 source/pcre2-10*/ -DBUILD_SHARED_LIBS=ON -DBUILD_STATIC_LIBS=OFF -DPCRE2_BUILD_PCRE2GREP=OFF \
    -DPCRE2_BUILD_TESTS=OFF
# Debian's zlib lacks the folder win32, which its CMake file needs.
if [ ! -f zlib.done ]; then
    echo "Cross-building zlib"
    x86_64-w64-mingw32-gcc -O1 -shared source/zlib-1*/*.c -o sdl/bin/zlib1.dll -Wl,--out-implib,sdl/lib/libz.dll.a
    cp source/zlib-1*/zlib.h source/zlib-1*/zconf.h sdl/include
    touch zlib.done
fi
