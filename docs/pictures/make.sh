#!/bin/sh
# Takes the manual's pictures again. `make pictures` runs it, with the program as its argument.
set -eu
program=$1
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CONFIG_HOME="$work/config" XDG_STATE_HOME="$work/state" TABULA_SEED=1

# picture NAME LEVEL, with the script that sets it up on standard input.
picture() {
    rm -rf "$work/config" "$work/state"
    { cat && echo "screenshot $out/$1.png"; } |
        "$program" "$out/../../data/levels/$2" --script - --headless >"$work/log" || { cat "$work/log" && exit 1; }
}

picture editor level1.omm <<'END'
click-cell 1 0
END

picture routes level3.omm <<'END'
click Palette/Dark
click-cell 10 4
click-cell 9 4
key v
click-cell 10 0
click Route
hover-cell 9 0
END

picture panels level2.omm <<'END'
click View
click Light Theme
click Palette/Dark
click Rect
drag-cell 6 3 9 4
key v
hold ctrl
drag-cell 0 1 2 3
hold none
key ctrl+l
key ctrl+h
mouse 640 640
END
