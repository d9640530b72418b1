#!/bin/sh
# Prints the list that host/sdl/on_demand.h includes: the packages' shared libraries, and a macro for each of
# their functions. A package that has no shared library is left out, and is then linked as usual.
#
#   on_demand.sh PKG_CONFIG_NAME...
set -eu
names=""
for package; do
    flag=$(pkg-config --libs-only-l "$package")
    flag=${flag%% *}
    file=$(pkg-config --variable=libdir "$package")/lib${flag#-l}.so
    name=$("${OBJDUMP:-objdump}" -p "$file" 2>/dev/null | awk '$1 == "SONAME" { print $2 }')
    [ -n "$name" ] || continue
    names="$names\"$name\", "
    # A name that is a macro already stands for another function.
    "${NM:-nm}" -D --defined-only "$file" | sed -n 's/^[0-9a-f]* T \([A-Za-z][A-Za-z0-9_]*\).*/\1/p' |
        awk '{ printf "#ifndef %s\n#define %s ON_DEMAND(%s)\n#endif\n", $1, $1, $1 }'
done
echo "#define ON_DEMAND_LIBRARIES ${names}NULL"
