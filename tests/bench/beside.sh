#!/bin/sh
# Runs this tree's benchmark and an earlier commit's in turn, and prints each figure of the two side by side.
# A machine's speed drifts, and that only ever adds time, so each figure is the best of its turns.
#
#     beside.sh BUILD_FOLDER COMMIT TURNS
set -e
build=$1 commit=$(git rev-parse --short "$2^{commit}") turns=$3
earlier=$build/beside/$commit

if [ ! -d "$earlier" ]; then
    mkdir -p "$earlier"
    git archive "$commit" | tar -x -C "$earlier"
fi
MAKEFLAGS= make -s -C "$earlier" all build/benchmark/bench

# Prints a line for each of Tabula's figures: the side, the work and its column, the number and the unit.
measure() {
    (cd "$2" && ONLY=$benchmark TABULA_BUILD=$3 "$3/benchmark/bench" 2>&1) > "$earlier/log" || { cat "$earlier/log" >&2; exit 1; }
    awk -F ' *[|] *' -v side="$1" '
        $2 == "work" { split($0, heading); next }
        /^[|]/ {
            for (column = 3; column < NF && heading[column] != "against"; column++)
                if (split($column, figure, " ") == 2 && figure[1] + 0 > 0)
                    print side "|" $2 (heading[column] == "Tabula" ? "" : ", " heading[column]) "|" figure[1] "|" figure[2]
        }' "$earlier/log"
}

for benchmark in ${ONLY:-$(sed -n 's/^TEST(\(.*\)) {/\1/p' tests/bench/*.c)}; do
    for _ in $(seq "$turns"); do
        measure earlier "$earlier" "$earlier/build"
        measure now . "$build"
    done
done > "$earlier/figures"

awk -F '|' -v commit="$commit" '
    !($2 in unit) { order[count++] = $2; unit[$2] = $4 }
    !(($1, $2) in best) || ($4 ~ /\/s$/ ? $3 > best[$1, $2] : $3 < best[$1, $2]) { best[$1, $2] = $3 }
    END {
        print "| work | " commit " | now | ratio |\n| --- | --- | --- | --- |"
        for (row = 0; row < count; row++) {
            work = order[row]
            if (("earlier", work) in best && ("now", work) in best)
                printf "| %s | %s %s | %s %s | %.2f× |\n", work, best["earlier", work], unit[work],
                    best["now", work], unit[work], best["now", work] / best["earlier", work]
        }
    }' "$earlier/figures"
