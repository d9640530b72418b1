#!/bin/sh
# Checks the include rules in docs/architecture.md. Run it from the project's root.
status=0

complain() {
    echo "$1" >&2
    status=1
}

# The top-level folders that each may include, besides itself.
may_include() {
    case $1 in
    base | game) echo "" ;;
    platform | meta) echo "base" ;;
    host | draw) echo "base platform" ;;
    level) echo "base meta" ;;
    format) echo "base platform meta level" ;;
    tiles | world) echo "base platform meta level format" ;;
    import) echo "base platform meta level format tiles world" ;;
    menu) echo "base platform draw" ;;
    ui) echo "base platform draw menu" ;;
    scene) echo "base platform meta level tiles draw" ;;
    merge) echo "base platform meta level tiles format world" ;;
    play) echo "base platform meta level tiles format world menu scene" ;;
    solver) echo "base platform meta level play" ;;
    analysis) echo "base platform meta level tiles format world play solver" ;;
    document) echo "base platform meta level tiles format world merge" ;;
    cli) echo "base platform meta level tiles format world import merge play solver analysis scene" ;;
    editor) echo "base platform meta level tiles format world import merge play solver analysis draw ui scene document cli" ;;
    player) echo "base platform meta level tiles format world play draw menu scene" ;;
    loader) echo "base platform meta level tiles format world host" ;;
    ship) echo "base platform host menu player" ;;
    *) return 1 ;;
    esac
}

includes_of() {
    sed -n 's/^ *# *include *"\(.*\)".*/\1/p' "$1"
}

# Pairs of a folder and another that it includes.
folder_edges=

files=$(find code -mindepth 2 -name '*.[ch]' ! -path 'code/templates/*' ! -path 'code/example/*' ! -path 'code/tabula/*')

for file in $files; do
    name=${file#code/}
    top=${name%%/*}
    allowed=$(may_include "$top") || complain "$file: $top is not a known folder"
    # JSON and TMX hold a level's tilesets too, and the tiles that their rules make.
    case $name in format/json/* | format/tmx/*) allowed="$allowed tiles" ;; esac
    for header in $(includes_of "$file"); do
        case $header in
        *.c) complain "$file: only a root includes .c files" ;;
        *..*) complain "$file: name $header from code/" ;;
        tabula.h | tabula_reader.h) ;;
        *)
            case " $top $allowed " in
            *" ${header%%/*} "*) folder_edges="$folder_edges ${name%/*} ${header%/*}" ;;
            *) complain "$file: $top may not include $header" ;;
            esac
            ;;
        esac
    done
done

# These search all the files at once, which is many times faster than a grep for each.
for file in $(grep -l '^ *# *include *<SDL' $files | grep -v '^code/host/'); do
    complain "$file: only the host includes SDL"
done
for file in $(grep -lE '^ *# *include *<(unistd|windows|dlfcn|fcntl|dirent|signal|sys/)' $files | grep -v '^code/host/os/.*\.c$'); do
    complain "$file: only the sources in host/os include system headers"
done
for file in $(grep -lE '\b(printf|puts|perror) *\(|\b(v?fprintf|fputs|fputc|fwrite) *\(.*\bstd(out|err)\b' $files |
    grep -vxE 'code/(host/.*/console|base/memory)\.c'); do
    complain "$file: only the host's console.c prints, as it escapes control characters"
done
for file in $(echo "$files" | grep '\.c$' | grep -vxF "$(cat code/*_unit.c code/*/*.inc | includes_of - | sed 's|^|code/|')"); do
    complain "$file: no root includes it"
done

! cat code/tabula.h code/tabula/*.h | includes_of - | grep -v '^tabula/' | grep -q / || complain "code/tabula.h: the public header stands alone"
[ "$(cat code/format/tabula_reader.[ch] | includes_of -)" = tabula_reader.h ] || complain "code/format/tabula_reader.c: the reader stands alone"
! includes_of code/editor_unit.c | grep -qE '^(game|host)/' || complain "code/editor_unit.c: it includes the game or the host"
! includes_of code/game_unit.c | grep -qv '^game/' || complain "code/game_unit.c: it includes more than the game"
! includes_of code/player_unit.c | grep -qE '^(ui|editor|document|cli|import|merge|solver|game)/|^host/.*\.c' || complain "code/player_unit.c: it includes the editor, hot reload or the game"
echo "$folder_edges" | tsort > /dev/null || complain "the folders named above include each other in a loop"
exit $status
