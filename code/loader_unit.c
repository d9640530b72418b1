// The unity root of libtabula-loader.a, for a game with its own loop. It has the editor's readers, and no
// SDL. The compiler drops what of these folders only the editor calls.
#define TABULA_UNITY
#define TABULA_LOADER
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

// The host's headers declare more than is here.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

// The editor's library has these too. A DLL may link both, and then uses the editor's for all levels.
#ifdef __ELF__
#pragma weak TabulaAnimateTile
#pragma weak TabulaCountEntities
#pragma weak TabulaCountLayers
#pragma weak TabulaCountLevels
#pragma weak TabulaDoStringsMatch
#pragma weak TabulaFindCell
#pragma weak TabulaFindChunk
#pragma weak TabulaFindEntitiesInCell
#pragma weak TabulaFindEntity
#pragma weak TabulaFindLayer
#pragma weak TabulaFindLevel
#pragma weak TabulaFindNeighbour
#pragma weak TabulaFindRow
#pragma weak TabulaFindTile
#pragma weak TabulaGetEntityLayer
#pragma weak TabulaGetEntityPicture
#pragma weak TabulaGetLayer
#pragma weak TabulaGetLevelFrame
#pragma weak TabulaGetLevelInfo
#pragma weak TabulaGetLevelSettings
#pragma weak TabulaGetListItems
#pragma weak TabulaGetString
#pragma weak TabulaGetTile
#pragma weak TabulaGetTileData
#pragma weak TabulaGetTileInfo
#pragma weak TabulaGetTiles
#pragma weak TabulaLayerAt
#pragma weak TabulaLevelAt
#pragma weak TabulaListChunks
#pragma weak TabulaListEntities
#pragma weak TabulaListRows
#pragma weak TabulaMeasureLayer
#pragma weak TabulaNextLevel
#pragma weak TabulaThisLevel
#endif

// clang-format off
#include "base/sources.inc"
#include "platform/sources.inc"
#include "meta/sources.inc"
#include "level/sources.inc"
#include "format/sources.inc"
#include "tiles/sources.inc"
#include "world/sources.inc"
#include "loader/sources.inc"

#ifdef _WIN32
#include "host/os/windows_encodings.c"
#include "host/os/windows_files.c"
#else
#include "host/os/posix_encodings.c"
#include "host/os/posix_files.c"
#include "host/os/posix_pipes.c"
#endif
