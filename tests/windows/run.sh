#!/bin/sh
# `make test-windows`: runs `build.bat test` under Wine, runs the same scenario on Linux, and compares their
# files. The libraries, the compiler and Wine's own files are kept in BUILD/windows.
#
#   run.sh BUILD
set -eu
build=$(cd "$1" && pwd)
top=$build/windows
results="résultats 関卡"
project="$top/my project & ^ !OS! (1)"
mkdir -p "$top"
rm -rf "$build/scenario" "$project"

# The next run removes these files, so the log gets a copy.
show_what_editors_said() {
    for file in "$build"/scenario/errors-*.txt "$project"/build/scenario/errors-*.txt \
        "$build"/scenario/*/errors-*.txt "$project"/build/scenario/*/errors-*.txt; do
        [ ! -s "$file" ] || tail -v -n 100 "$file"
    done
}

# Debian has no compiler that runs on Windows itself.
if [ ! -f "$top/gcc/Library/mingw-w64/bin/gcc.exe" ]; then
    if ! command -v micromamba > /dev/null; then
        echo "This needs micromamba on the PATH, to fetch conda-forge's m2w64-gcc, a gcc that runs on Windows." >&2
        exit 1
    fi
    echo "Fetching gcc for Windows"
    micromamba create -y -q -r "$top/mamba" -p "$top/gcc" --platform win-64 --override-channels -c conda-forge m2w64-gcc
fi
sh tests/windows/libraries.sh "$top"

export LC_ALL=C.UTF-8 WINEPREFIX="$top/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
export SDL_AUDIODRIVER=dummy
unset MAKEFLAGS MFLAGS WAYLAND_DISPLAY

# Without -noreset, the server restarts when its last client leaves, and may drop the next one.
: > "$top/display"
Xvfb -displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset > "$top/display" 2> /dev/null &
server=$!
# `wineserver -k` ends only the server of this WINEPREFIX.
trap '[ $? = 0 ] || show_what_editors_said; wineserver -k || true; kill $server' EXIT
trap 'exit 1' INT TERM
until [ -s "$top/display" ]; do kill -0 $server && sleep 0.1; done
DISPLAY=:$(cat "$top/display")
export DISPLAY

# Wine has none of Windows' fonts. With the same one on both systems, the layout is the same too.
if [ ! -f "$WINEPREFIX/drive_c/windows/Fonts/arialbd.ttf" ]; then
    wineboot --init > "$top/wineboot.log" 2>&1
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "$WINEPREFIX/drive_c/windows/Fonts/arial.ttf"
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf "$WINEPREFIX/drive_c/windows/Fonts/arialbd.ttf"
fi

echo "On Linux:"
"$build/scenario_unit"

echo "Under Wine:"
mkdir "$project"
cp -R build.bat code data tests "$project"
SDL2_DIR=$(winepath -w "$top/sdl") WINEPATH=$(winepath -w "$top/gcc/Library/mingw-w64/bin")
# To Wine, a folder in dosdevices/unc is a server, and those in it are its shares. No network is involved.
rm -rf "$WINEPREFIX/dosdevices/unc"
mkdir -p "$WINEPREFIX/dosdevices/unc/server/share"
export SDL2_DIR WINEPATH SCENARIO_SHARE='server\share'
cd "$project"
wine cmd /c build.bat test < /dev/null
diff -r "$build/scenario/$results" "build/scenario/$results"

wine cmd /c build.bat ship < /dev/null
diff -r "$build/ship/data" build/ship/data
sed -n '/^..SOLUTION/{n;s/"//g;y/udlr/wsad/;s/./key &\n/gp}' data/levels/level1.omm > solution.txt
echo dump-ui >> solution.txt
wine build/ship/puzzle.exe --script solution.txt < /dev/null > played.txt
grep -q Card/Won played.txt || { echo "The shipped puzzle was not won:" && cat played.txt && exit 1; }
echo "ok: the shipped puzzle is won"
echo "test-windows: $(find "$build/scenario/$results" -type f | wc -l) files, the same on both systems"
