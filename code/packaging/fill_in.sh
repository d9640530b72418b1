#!/bin/sh
# Prints a pkg-config file or the man page with its @NAMES@ filled in. Run it from the project's root.
#
#   fill_in.sh FILE [PREFIX KIT]
#
# PREFIX is the path from the file's folder to the prefix, and KIT the path from there to the kit.
set -eu
# shellcheck source=code/packaging/minimums.sh
. code/packaging/minimums.sh
version=$(sed -n 's/.*define TABULA_VERSION "\(.*\)"/\1/p' code/cli/command_line.h)
sed -e "s/@VERSION@/$version/" -e "s/@SDL_MINIMUM@/$SDL_MINIMUM/" -e "s/@SDL_TTF_MINIMUM@/$SDL_TTF_MINIMUM/" \
    -e "s|@PREFIX@|${2-}|" -e "s|@KIT@|${3-}|" "$1"
