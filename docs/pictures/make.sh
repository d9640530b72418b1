#!/bin/sh
# Takes the manual's pictures again. `make pictures` runs it, with the program as its argument.
set -eu
program=$1
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$out/../../data/levels"
export XDG_CONFIG_HOME="$work/config" XDG_STATE_HOME="$work/state" TABULA_SEED=1

# picture NAME LEVEL, with the script that sets it up on standard input.
picture() {
    rm -rf "$work/config" "$work/state"
    { cat && echo "screenshot $out/$1.png"; } |
        "$program" "$2" --script - --headless >"$work/log" || { cat "$work/log" && exit 1; }
}

picture editor level6.omm <<'END'
click-cell 1 6
frames 120
END

picture campaign level6.omm <<'END'
key f8
frames 900
END

picture routes level10.omm <<'END'
click-cell 2 4
click Route
hover-cell 4 3
END

picture panels level2.omm <<'END'
click View
click Light Theme
click Palette/Dark
click Rect
drag-cell 4 3 6 4
key v
hold ctrl
drag-cell -1 1 3 4
hold none
key ctrl+l
key ctrl+h
mouse 640 640
END

picture docking level5.omm <<'END'
key ctrl+m
key m
hover Palette
press
mouse 700 300
mouse 1136 238
END

picture tiles ../art/meadow.omm <<'END'
click Layers/Layer Things
key ctrl+p
type Choose Tiles: 72 / 88
key enter
frames 3000
hover-cell 8 11
END

# A gap beside the Door opens a shortcut.
picture solver level4.omm <<'END'
key ctrl+i
click What is the solution?
click What makes it harder?
click Palette/Light
click-cell 4 3
key v
mouse 640 40
frames 600
END

# Both sides move the Player, and one moves a Goal that the other deletes.
mkdir "$work/team"
sed 's/^0.0 4.0 \(.* Player\)/1.0 3.0 \1/; s/^2.0 1.0 \(.* Goal\)/3.0 1.0 \1/' level2.omm >"$work/team/level2.omm"
sed 's/^0.0 4.0 \(.* Player\)/2.0 4.0 \1/; /^2.0 1.0 .* Goal/d' level2.omm >"$work/theirs.omm"
"$program" merge level2.omm "$work/team/level2.omm" "$work/theirs.omm" 2>/dev/null || true
picture conflicts "$work/team/level2.omm" 2>/dev/null <<'END'
frames 900
END

PKG_CONFIG_PATH=$(dirname "$program")/kit
export PKG_CONFIG_PATH
cp -R "$PKG_CONFIG_PATH/example" "$work/cave"
MAKEFLAGS="" make -s -C "$work/cave" game
cp "$program" "$work/cave/build"
program=$work/cave/build/tabula
picture own-loop "$work/cave/data/cave.omm" <<'END'
click-cell 10 2
END

"$1" new "$work/bricks" >/dev/null
MAKEFLAGS="" make -s -C "$work/bricks"
program=$work/bricks/build/tabula
picture template "$work/bricks/data/levels/level1.omm" <<'END'
click-cell 7 3
END

"$1" new "$work/foxlight" --template platformer >/dev/null
MAKEFLAGS="" make -s -C "$work/foxlight"
program=$work/foxlight/build/tabula
picture platformer "$work/foxlight/data/levels/hills.omm" <<'END'
drag-cell 2 11 42 10
click Palette/Beetle
key v
click-cell 50 10
key home
hover-cell 47 7
wheel 10
hover-cell 40 7
hover-cell 54 7
END
