#!/bin/sh
# Runs this tree's benchmark beside an earlier commit's, and prints each figure of the two with their ratio.
#
#     beside.sh BUILD_FOLDER COMMIT TURNS
#
# A machine's speed can drift by half within a minute. So the two run at once on one core, which slows both
# alike, and each ratio is the median of several turns. Wall times are about twice what they would be alone.
set -e
build=$1 commit=$(git rev-parse --short "$2^{commit}") turns=$3
earlier=$build/beside/$commit

if [ ! -d "$earlier" ]; then
    mkdir -p "$earlier"
    git archive "$commit" | tar -x -C "$earlier"
fi
MAKEFLAGS= make -s -C "$earlier" all build/benchmark/bench

# Takes a checkout and its build folder. Prints a line for each of Tabula's figures: work|number|unit.
measure() {
    log=$(cd "$1" && ONLY=$benchmark TABULA_BUILD=$2 taskset -c 0 "$2/benchmark/bench" 2>&1) || { echo "$log" >&2; exit 1; }
    echo "$log" | awk -F ' *[|] *' '
        $2 == "work" { split($0, heading); next }
        /^[|]/ {
            for (column = 3; column < NF && heading[column] !~ /against|\//; column++)
                if (split($column, figure, " ") == 2 && figure[1] + 0 > 0)
                    print $2 (heading[column] == "Tabula" ? "" : ", " heading[column]) "|" figure[1] "|" figure[2]
        }'
}

printf '| work | %s | now | ratio |\n| --- | --- | --- | --- |\n' "$commit"
for benchmark in ${ONLY:-$(sed -n 's/^TEST(\(.*\)) {/\1/p' tests/bench/*.c)}; do
    for _ in $(seq "$turns"); do
        measure "$earlier" "$earlier/build" > "$earlier/before" &
        measure . "$build" > "$earlier/now"
        wait $!
        paste -d '|' "$earlier/before" "$earlier/now" | awk -F '|' '$1 == $4 { print NR "|" $5 / $2 "|" $0 }'
    done > "$earlier/turns"
    LC_ALL=C sort -t '|' -k 1,1n -k 2,2g "$earlier/turns" | awk -F '|' -v middle=$(((turns + 1) / 2)) '
        ++seen[$1] == middle { printf "| %s | %s %s | %s %s | %.2f× |\n", $3, $4, $5, $7, $8, $2 }'
done
