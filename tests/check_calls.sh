#!/bin/sh
# Fails if sources call each other in a loop. The argument is a root as LLVM's text, with line tables.
awk '
    # Data and the inline functions of headers belong to no source, so what they use counts for their user.
    function follow(source, name,    count, used, file) {
        for (count = split(uses[name], used, " "); count; count--) {
            if (seen[source, used[count]]++)
                continue
            file = path[file_of[used[count]]]
            if (file ~ /\.c$/)
                print source, file
            else
                follow(source, used[count])
        }
    }
    /^!.*!DIFile\(/ { split($0, part, "\""); path[$1] = part[2] }
    /^!.*!DISubprogram\(/ { split($0, part, "\""); match($0, /file: ![0-9]+/); file_of["@" part[2]] = substr($0, RSTART + 6, RLENGTH - 6) }
    /^[^ 0-9]/ { user = "" }
    /^(define|@| )/ {
        for (rest = $0; match(rest, /@[A-Za-z0-9_.]+/); rest = substr(rest, RSTART + RLENGTH))
            if (user == "")
                user = substr(rest, RSTART, RLENGTH)
            else
                uses[user] = uses[user] " " substr(rest, RSTART, RLENGTH)
    }
    END {
        for (name in uses)
            if (path[file_of[name]] ~ /\.c$/)
                follow(path[file_of[name]], name)
    }' "$1" > "$1.calls" || exit
grep -q . "$1.calls" || { echo "$1: no call was found, so this script cannot read it" >&2; exit 1; }
tsort "$1.calls" > /dev/null || { echo "the sources named above call each other in a loop" >&2; exit 1; }
