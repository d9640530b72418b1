#!/bin/sh
# Fails if sources call each other in a loop. The arguments are their object files, each compiled alone.
nm -A -P -g "$@" | awk '
    $3 == "U" { used[$1, $2] = 1; next }
    { owner[$2] = $1 }
    END {
        for (pair in used) {
            split(pair, user_and_symbol, SUBSEP)
            if (user_and_symbol[2] in owner)
                print user_and_symbol[1], owner[user_and_symbol[2]]
        }
    }' | tsort > /dev/null || {
    echo "the sources named above call each other in a loop" >&2
    exit 1
}
